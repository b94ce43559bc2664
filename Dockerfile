FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/patchwork \
 && /opt/patchwork/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/patchwork /opt/patchwork
RUN useradd --uid 10001 --create-home patchwork \
 && install -d -o patchwork -g patchwork /data
# `container` makes the bot warn when its SQLite file is not on a volume. There is no VOLUME
# line, because an anonymous volume would silence that warning and still be lost.
ENV PATH=/opt/patchwork/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    NUMBA_CACHE_DIR=/data/cache \
    container=docker
USER patchwork
WORKDIR /data
ENTRYPOINT ["patchwork"]
CMD ["run"]
