"""The way of every request: read, log, faults, token, rate limits, schema, endpoint."""

import contextlib
import json
import re
import socket
import struct
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from tests.standin.contents import REQUEST_BYTES
from tests.standin.faults import Dropped
from tests.standin.messages import File
from tests.standin.rates import Windows
from tests.standin.refusals import Refusal, Violation, invalid

PREFIX = "/api/v10"
_INVALID_REQUESTS = 10_000


@dataclass(frozen=True)
class Endpoint:
    """`route` is spelled as in the OpenAPI description."""

    method: str
    route: str
    answer: Callable
    bucket: str | None = None


@dataclass
class Request:
    """An entry of the log. `status` stays None while it runs, and if the connection is cut."""

    method: str
    path: str
    route: str
    at: float
    size: int = 0
    status: int | None = None
    code: int | None = None
    faulted: bool = False
    body: object = field(default=None, repr=False)
    uploads: dict = field(default_factory=dict, repr=False)
    params: dict = field(default_factory=dict, repr=False)

    @property
    def counts_globally(self):
        return not self.path.startswith(("/interactions/", "/webhooks/"))

    def id(self, name):
        value = self.params[name]
        if not value.isdecimal():
            raise invalid("schema", f"{name} {value!r} is not a snowflake")
        return int(value)


class Rest:
    def __init__(self, standin, schema, validate_every):
        self._standin = standin
        self._schema = schema
        self._validate_every = validate_every
        self._invalid = 0
        self.windows = Windows(standin.rates)

    def handler(self, endpoint):
        async def handle(http):
            return await self._handle(endpoint, http)

        return handle

    async def _handle(self, endpoint, http):
        standin = self._standin
        try:
            raw = await http.read()
        except ConnectionError:
            # The bot died while uploading, so the request never was.
            return web.Response(status=400)
        path = http.path.removeprefix(PREFIX)
        request = Request(http.method, path, endpoint.route, time.monotonic(), len(raw))
        request.params = {**http.query, **http.match_info}
        standin.requests.append(request)
        standin.counts["global" if request.counts_globally else "exempt"] += 1
        standin.counts["bytes"] += len(raw)
        standin.counts[f"{request.method} {request.route}"] += 1
        # discord.py takes a 429 without Via for a Cloudflare ban.
        headers = {"Via": "1.1 standin"}
        try:
            body = await self._with_faults(endpoint, http, request, raw, headers)
            request.status = 204 if body is None else 200
        except Refusal as refusal:
            request.status, request.code, body = refusal.status, refusal.code, refusal.body
            headers |= refusal.headers
        except Dropped:
            _reset(http.transport)
            body = None
        except Exception as error:
            standin.errors.append(error)
            request.status, body = 500, {"code": 0, "message": repr(error)}
        self._count_answer(request)
        standin.changes.announce()
        if body is None:
            return web.Response(status=204, headers=headers)
        # discord.py leaves the body unparsed if the content type names a charset.
        headers["Content-Type"] = "application/json"
        return web.Response(status=request.status, body=json.dumps(body).encode(), headers=headers)

    async def _with_faults(self, endpoint, http, request, raw, headers):
        with self._noting(request):
            self._read(request, http.headers.get("Content-Type", ""), raw)
        fault = next((each for each in self._standin.faults if each.claims(request)), None)
        if fault:
            request.faulted = True
            self._standin.changes.announce()
        if fault and not fault.after:
            await fault.strike(request)
        try:
            with self._noting(request):
                headers |= self._admit(endpoint, request, http.headers.get("Authorization", ""))
                return endpoint.answer(self._standin, request)
        finally:
            if fault and fault.after:
                await fault.strike(request)

    @contextlib.contextmanager
    def _noting(self, request):
        try:
            yield
        except Refusal as refusal:
            if refusal.rule:
                self.violated(request, refusal.rule, str(refusal))
            raise

    def violated(self, request, rule, detail):
        self._standin.violations.append(Violation(rule, detail, request.method, request.path))

    def _count_answer(self, request):
        self._standin.counts[request.status or "dropped"] += 1
        if request.status in (401, 403, 429):
            self._invalid += 1
            if self._invalid == _INVALID_REQUESTS:
                self.violated(request, "invalid requests", "Discord would ban this address")

    def _admit(self, endpoint, request, authorization):
        standin = self._standin
        if request.counts_globally:
            scheme, _, token = authorization.partition(" ")
            if scheme != "Bot" or token not in standin.tokens:
                raise Refusal(401, 0, "401: Unauthorized")
            self.windows.spend("global")
        major = request.params.get("channel_id") or request.params.get("webhook_token")
        headers = self.windows.spend(endpoint.bucket, major)
        # Counted by route, so that sampling can't keep missing one step of a repeating pattern.
        earlier = standin.counts[f"{request.method} {request.route}"] - 1
        sampled = self._schema and earlier % self._validate_every == 0
        if sampled and request.size and endpoint.method != "*":
            self._schema.check(request.method, request.route, request.body)
        return headers

    def _read(self, request, content_type, raw):
        if len(raw) > REQUEST_BYTES:
            raise Refusal(413, 40005, "Request entity too large", "upload size")
        if content_type.startswith("multipart/"):
            raw = self._read_parts(request, content_type.partition("boundary=")[2].strip('"'), raw)
        try:
            request.body = json.loads(raw or b"{}")
        except ValueError:
            raise Refusal(400, 50109, "The request body contains invalid JSON", "schema") from None

    def _read_parts(self, request, boundary, raw):
        # Splitting costs a fraction of aiohttp's streaming reader, which matters under load.
        payload = b""
        for part in (b"\r\n" + raw).split(b"\r\n--" + boundary.encode())[1:-1]:
            start = part.index(b"\r\n\r\n") + 4
            names = dict(re.findall(r'\b(name|filename)="([^"]*)"', part[:start].decode()))
            if names["name"] == "payload_json":
                payload = part[start:]
            elif number := re.fullmatch(r"files\[(\d+)]", names["name"]):
                file = File(names["filename"], size=len(part) - start, id=self._standin.new_id())
                if self._standin.keep_files:
                    file.data = part[start:]
                    self._standin.files[file.id] = file
                request.uploads[int(number[1])] = file
        return payload


def _reset(transport):
    if transport is not None and not transport.is_closing():
        # No lingering makes it a reset, errno 104 on Linux, which discord.py does not retry.
        linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        transport.abort()
