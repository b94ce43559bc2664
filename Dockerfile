FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/patchwork \
 && /opt/patchwork/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/patchwork /opt/patchwork
COPY docker-entrypoint.sh /usr/local/bin/patchwork
# A checkout on Windows may have given the script other line endings, and no mode.
RUN sed -i 's/\r$//' /usr/local/bin/patchwork \
 && chmod 755 /usr/local/bin/patchwork \
 && useradd --uid 10001 --create-home patchwork \
 && install -d -o patchwork -g patchwork /data
# `container` makes the bot refuse an SQLite file that is not on a volume. There is no VOLUME
# line, because an anonymous volume is lost with its container.
ENV PYTHONUNBUFFERED=1 \
    NUMBA_CACHE_DIR=/data/cache \
    container=docker
# There is no USER line: the script takes over a volume that is root's, and then gives up root.
WORKDIR /data
ENTRYPOINT ["patchwork"]
CMD ["run"]
