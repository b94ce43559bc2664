"""The files of a request, in the forms that discord.py's two HTTP clients take."""

import io
import secrets
from collections.abc import Sequence
from typing import Any

import aiohttp
import discord
import orjson

from bot.front.pages.page import Attachment

_BOUNDARY = secrets.token_hex(16)
_FILE_TYPE = "application/octet-stream"


class Abandoned(Exception):
    pass


class Upload(discord.File):
    """discord.py resets a file before each attempt. This stops the attempts that nobody awaits.

    Otherwise a retry could put an old picture over a newer one.
    """

    abandoned = False

    def reset(self, *, seek: int | bool = True) -> None:
        if self.abandoned:
            raise Abandoned


def as_uploads(files: Sequence[Attachment]) -> list[Upload]:
    return [Upload(io.BytesIO(file.data), file.name, description=file.alt) for file in files]


def retry_stopper() -> Upload:
    """Return a file that is never sent, so that an edit in words can be abandoned too."""
    return Upload(io.BytesIO(), "unsent")


def as_form(payload: object, files: Sequence[Attachment]) -> list[dict[str, Any]]:
    """For a request that the bot makes in its own name."""
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": orjson.dumps(payload).decode()}]
    for number, file in enumerate(files):
        part = {"name": f"files[{number}]", "value": file.data, "filename": file.name}
        form.append(part | {"content_type": _FILE_TYPE})
    return form


class SessionWithFiles:
    """For an answer to an interaction: adds the files to its JSON, and sends all in one write.

    Every tap makes such a request, and aiohttp would write each header and each part by itself.
    """

    def __init__(self, session: aiohttp.ClientSession, files: Sequence[Attachment]) -> None:
        self._session = session
        self._files = files

    def request(self, method: str, url: str, *, data: str, **options: Any) -> Any:
        parts = [_part_heading('name="payload_json"', "application/json"), data.encode(), b"\r\n"]
        for number, file in enumerate(self._files):
            names = f'name="files[{number}]"; filename="{file.name}"'
            parts += [_part_heading(names, _FILE_TYPE), file.data, b"\r\n"]
        parts.append(f"--{_BOUNDARY}--\r\n".encode())
        options["headers"] = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
        return self._session.request(method, url, data=b"".join(parts), **options)


def _part_heading(names: str, kind: str) -> bytes:
    lines = f"--{_BOUNDARY}", f"Content-Disposition: form-data; {names}", f"Content-Type: {kind}"
    return ("\r\n".join(lines) + "\r\n\r\n").encode()
