"""A browser as the board's server meets it: a cookie and a socket, and no page."""

import asyncio
import secrets
from collections.abc import Callable
from random import Random
from typing import Any

import aiohttp
import orjson
from yarl import URL

from tests.support.ports import free_port

Json = dict[str, Any]


def settings(port: int | None = None, url: str | None = None) -> dict[str, str]:
    """For a bot's environment."""
    port = port or free_port()
    return {"BOARD_URL": url or f"http://127.0.0.1:{port}", "BOARD_PORT": str(port)}


async def link_for(member: Any, channel: Any, game: int = 1) -> str:
    """On the stand-in, the link that Open board gives."""
    reply = await member.forge(channel, f"pw:open-board:{game:x}").reply("On the board", 30)
    return str(*reply.links.values())


def text_of(lines: list[list[list[Any]]]) -> str:
    shown = ("".join(str(v) for kind, v in line if kind != "seat") for line in lines)
    return "\n".join(shown)


def squares_of(kit: Json, piece: list[int]) -> set[tuple[int, int]]:
    patch, face, x, y = piece
    return {(x + dx, y + dy) for dx, dy in kit["patches"][str(patch)]["faces"][face]["squares"]}


def some_move(state: Json, random: Random, buys: float = 0.85) -> Json:
    """Mostly one of the suggestions, and otherwise a pass."""
    choices = state["choices"]
    fits = [fit for each in choices["patches"].values() for fit in each.get("suggestions", ())[:3]]
    if fits and (not choices["pass"] or random.random() < buys):
        return {"do": "sew", "piece": random.choice(fits)}
    return {"do": "pass"}


class Board:
    """`via` is where it really connects, if that is not the link's own host."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        link: str,
        *,
        cookie: str = "",
        via: str | None = None,
        **headers: str,
    ) -> None:
        self.session = session
        self.url = URL(link)
        self.cookie = cookie
        self.base = via or str(self.url.origin())
        self.headers = {"Origin": str(self.url.origin())}
        self.headers |= {name.replace("_", "-"): value for name, value in headers.items()}
        self.latest: Json = {}  # the last message that had a state or a screen
        self.heard: list[bytes] | None = []  # None to keep nothing
        self.closed = False
        self._answers: dict[str, Json] = {}
        self._news = asyncio.Event()
        self._reading: asyncio.Task[None] | None = None

    @property
    def state(self) -> Json:
        state: Json = self.latest.get("state", {})
        return state

    @property
    def screen(self) -> str:
        return text_of(self.latest.get("screen", {}).get("lines", []))

    async def sign_in(self) -> int:
        """Spend the link's code, and return the status."""
        headers = self.headers | {"Cookie": self.cookie}
        posting = self.session.post(f"{self.base}/sign-in", data=self.url.fragment, headers=headers)
        async with posting as response:
            self.set_cookie = response.headers.get("Set-Cookie", "")
            self.cookie = self.set_cookie.partition(";")[0] or self.cookie
            return response.status

    async def open(self) -> "Board":
        if self.url.fragment and not self.cookie:
            await self.sign_in()
        self.latest = {}
        self.closed = False
        self.socket = await self.session.ws_connect(
            f"{self.base}{self.url.path}/socket",
            params=self.url.query,
            headers=self.headers | {"Cookie": self.cookie},
        )
        self._reading = asyncio.create_task(self._read())
        await self.until(lambda: self.latest)
        return self

    async def _read(self) -> None:
        async for frame in self.socket:
            if frame.type is not aiohttp.WSMsgType.TEXT:
                break
            if self.heard is not None:
                self.heard.append(frame.data)
            message = orjson.loads(frame.data)
            if "about" in message:
                self.latest = message
            elif "done" in message:
                self._answers[message["done"]] = message
            self._news.set()
        self.closed = True
        self._news.set()

    async def until(self, condition: Callable[[], Any], timeout: float = 15) -> Any:
        async with asyncio.timeout(timeout):
            while not (found := condition()):
                self._news.clear()
                await self._news.wait()
        return found

    async def look(self, *, visible: bool = True, renew: bool = False) -> None:
        await self.socket.send_json({"do": "look", "visible": visible, "renew": renew})

    async def send(self, do: str, **fields: object) -> str:
        deed: Json = {"do": do, "id": secrets.token_hex(8), "step": self.state.get("step", -1)}
        deed |= fields
        self._answers.pop(deed["id"], None)
        await self.socket.send_json(deed)
        return str(deed["id"])

    async def answer_to(self, deed: str, timeout: float = 30) -> Json:
        await self.until(lambda: deed in self._answers or self.closed, timeout)
        if deed not in self._answers:
            raise ConnectionResetError
        return self._answers.pop(deed)

    async def do(self, do: str, **fields: object) -> Json:
        """Return the answer, which must not be a refusal."""
        answer = await self.answer_to(await self.send(do, **fields))
        assert "refused" not in answer, text_of(answer["refused"])
        return answer

    async def refusal(self, do: str, **fields: object) -> str:
        return text_of((await self.answer_to(await self.send(do, **fields)))["refused"])

    async def move(self, random: Random) -> None:
        await self.until(lambda: self.state["choices"])
        await self.do(**some_move(self.state, random))

    async def go(self, path: str) -> "Board":
        await self.close()
        self.url = self.url.with_path(path)
        return await self.open()

    async def kit(self) -> Json:
        name = f"{self.latest['about']['files']}/{self.state['kit']}"
        async with self.session.get(self.base + name) as response:
            kit: Json = await response.json()
        return kit

    async def close(self) -> None:
        if self._reading is not None:
            self._reading.cancel()
            await asyncio.wait([self._reading])
            self._reading = None
            await self.socket.close()
