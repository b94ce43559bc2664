"""The websocket side: sessions, shards, heartbeats and resuming."""

import asyncio
import contextlib
import json
import time
import zlib
from collections import deque

from aiohttp import WSMsgType, web

from tests.standin.refusals import Violation

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 1, 2, 6, 7, 9, 10, 11
_PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
_REPLAY = 2000
_IDENTIFIES_A_DAY = 1000
_EVENTS_A_MINUTE = 120  # that the bot may send on one connection


def _intent_for(event, direct):
    if event == "INTERACTION_CREATE":
        return 0
    if event.startswith("MESSAGE_REACTION"):
        return 1 << 13 if direct else 1 << 10
    if event.startswith("MESSAGE"):
        return 1 << 12 if direct else 1 << 9
    return 1


class Connection:
    """One socket. A queue keeps frames in order, and lets events be sent without awaiting."""

    def __init__(self, socket, transport, compressed):
        self.socket = socket
        self.transport = transport
        self.session = None
        self._zlib = zlib.compressobj(1) if compressed else None
        self._frames = asyncio.Queue()
        self.heard_at = deque(maxlen=_EVENTS_A_MINUTE + 1)
        self.silent = False

    def send(self, op, data=None):
        self.send_text(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    def send_text(self, text):
        if not self.silent:
            self._frames.put_nowait(text)

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                text = await self._frames.get()
                if self._zlib:
                    packed = self._zlib.compress(text.encode())
                    await self.socket.send_bytes(packed + self._zlib.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await self.socket.send_str(text)


class Session:
    """What an IDENTIFY starts. It outlives its socket, gathering events for a RESUME."""

    def __init__(self, session_id, token, shard, intents):
        self.id = session_id
        self.token = token
        self.shard, self.shard_count = shard
        self.intents = intents
        self.connection = None
        self.sequence = 0
        self.read_up_to = 0
        self.history = deque(maxlen=_REPLAY)

    def serves(self, guild_id):
        return (0 if guild_id is None else (guild_id >> 22) % self.shard_count) == self.shard

    def send(self, event, encoded):
        self.sequence += 1
        text = f'{{"op":0,"t":"{event}","s":{self.sequence},"d":{encoded}}}'
        self.history.append(text)
        if self.connection:
            self.connection.send_text(text)

    def detach(self):
        connection, self.connection = self.connection, None
        return connection


class Gateway:
    def __init__(self, standin, heartbeat_seconds):
        self.standin = standin
        self.heartbeat_seconds = heartbeat_seconds
        self.sessions = {}
        self.joining = []
        self.heartbeats = []
        self.identifies = 0
        self.resumes = 0
        self._open = asyncio.Event()
        self._open.set()
        self._connections = set()

    @property
    def connected(self):
        return [session for session in self.sessions.values() if session.connection]

    def reconnect(self, shard=None):
        """Asks the bot to reconnect and resume."""
        for session in self._on(shard):
            session.detach().send(RECONNECT)

    def invalidate(self, shard=None):
        """Ends the session: the bot must identify again, and misses what happens meanwhile."""
        for session in self._on(shard):
            del self.sessions[session.id]
            session.detach().send(INVALID_SESSION, False)

    def drop(self, shard=None):
        """Cuts the socket without a word."""
        for session in self._on(shard):
            session.detach().transport.abort()

    def silence(self, shard=None):
        """Leaves the socket open, but nothing more arrives. A RESUME replays what was lost."""
        for session in self._on(shard):
            session.connection.silent = True

    @contextlib.contextmanager
    def held(self):
        """Keeps new connections waiting, so that a test decides what the bot misses."""
        self._open.clear()
        try:
            yield
        finally:
            self._open.set()

    async def caught_up(self, sessions=None, timeout=10):
        """Waits until the bot has read every event so far. Its handlers may still be running."""
        self.announce_joins()
        targets = {each: each.sequence for each in sessions or self.connected}
        for session in targets:
            if session.connection:
                session.connection.send(HEARTBEAT)
        await self.standin.until(
            lambda: all(each.read_up_to >= last for each, last in targets.items()), timeout
        )

    def join_soon(self, guild):
        """Tells of it at the loop's next turn or the next event, so a test can furnish it first."""
        if self.sessions:
            self.joining.append(guild)
            self.standin.loop.call_soon(self.announce_joins)

    def announce_joins(self):
        joined, self.joining = self.joining, []
        for guild in joined:
            guild.dispatch("GUILD_CREATE", guild.payload())

    def dispatch(self, guild_id, event, data):
        """Returns how many sessions the event goes to. `guild_id` is None outside a server."""
        self.announce_joins()
        intent = _intent_for(event, direct=guild_id is None)
        sessions = [
            session
            for session in self.sessions.values()
            if session.serves(guild_id) and session.intents & intent == intent
        ]
        encoded = json.dumps(data) if sessions else None
        for session in sessions:
            session.send(event, encoded)
        return len(sessions)

    def forget(self, token):
        """Ends the sessions of a process that is gone, which would gather events for ever."""
        self.sessions = {key: each for key, each in self.sessions.items() if each.token != token}

    def close(self):
        self._open.set()
        for connection in self._connections:
            connection.transport.abort()

    async def serve(self, request):
        transport = request.transport
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        # A client that asks for zstd gets text frames, which discord.py reads just as well.
        connection = Connection(socket, transport, request.query.get("compress") == "zlib-stream")
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        try:
            await self._open.wait()
            connection.send(HELLO, {"heartbeat_interval": int(self.heartbeat_seconds * 1000)})
            await self._listen(connection)
        finally:
            writer.cancel()
            self._connections.discard(connection)
            if connection.session and connection.session.connection is connection:
                connection.session.detach()
            self.standin.changes.announce()
        return socket

    async def _listen(self, connection):
        while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
            packet = json.loads(frame.data)
            connection.heard_at.append(time.monotonic())
            first, *others = connection.heard_at
            if len(others) == _EVENTS_A_MINUTE and others[-1] - first < 60:
                self._violated("gateway rate limit", "over 120 events in a minute")
                await connection.socket.close(code=4008)
            step = {HEARTBEAT: self._beat, IDENTIFY: self._identify, RESUME: self._resume}
            if packet["op"] in step and (code := step[packet["op"]](connection, packet["d"])):
                await connection.socket.close(code=code)
            self.standin.changes.announce()
        if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001) and connection.session:
            self.sessions.pop(connection.session.id, None)

    def _on(self, shard):
        return [session for session in self.connected if shard in (None, session.shard)]

    def _beat(self, connection, sequence):
        self.heartbeats.append(time.monotonic())
        if connection.session:
            connection.session.read_up_to = sequence or 0
        connection.send(ACK)

    def _identify(self, connection, data):
        shard, count = data.get("shard") or (0, 1)
        if data["token"] not in self.standin.tokens:
            return 4004
        if not 0 <= shard < count:
            return 4010
        if data["intents"] & _PRIVILEGED:
            self._violated("privileged intent", f"intents {data['intents']}")
            return 4014
        self.identifies += 1
        if self.identifies > _IDENTIFIES_A_DAY:
            self._violated("identify limit", "Discord would reset the token")
        session_id = str(self.standin.new_id())
        session = Session(session_id, data["token"], (shard, count), data["intents"])
        self.sessions[session_id] = connection.session = session
        session.connection = connection
        guilds = [each for each in self.standin.guilds if each.has_bot and session.serves(each.id)]
        ready = {
            "v": 10,
            "user": self.standin.user.payload(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session_id,
            "resume_gateway_url": self.standin.gateway_url,
            "shard": [shard, count],
            "application": {"id": str(self.standin.user.id), "flags": 0},
        }
        session.send("READY", json.dumps(ready))
        for guild in guilds if session.intents & 1 else ():
            session.send("GUILD_CREATE", json.dumps(guild.payload() | {"unavailable": False}))
        return None

    def _resume(self, connection, data):
        if data["token"] not in self.standin.tokens:
            return 4004
        session = self.sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if missed < 0 or missed > len(session.history):
            self.sessions.pop(data["session_id"], None)
            connection.send(INVALID_SESSION, False)
            return None
        self.resumes += 1
        session.connection, connection.session = connection, session
        for text in list(session.history)[len(session.history) - missed :]:
            connection.send_text(text)
        session.send("RESUMED", "{}")
        return None

    def _violated(self, rule, detail):
        self.standin.violations.append(Violation(rule, detail, "IDENTIFY", "/gateway"))
