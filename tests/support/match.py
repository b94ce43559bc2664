"""Two people in a channel of the stand-in, who know only what its messages show."""

import re
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.front.pages.controls import AsideView
from engine import records
from engine.moves import Buy, Leather
from engine.squares import spell

SEW, BUY, PASS = (re.compile(f"^pw:{action}:") for action in ("sew", "buy", "pass"))
BUYS = 0.85  # how often a player who can buy does
_PLAYABLE = re.compile("^pw:(sew|pass):")
_ASIDES = re.compile("^pw:aside:")
_MOVER = re.compile(r"<@(\d+)> (?:to move|is placing|sews the leather)")


def step_of(message: Any) -> int | None:
    """The step that a table's controls carry; None for any other message."""
    control = message.control(_PLAYABLE)
    return None if control is None else int(control.custom_id.split(":")[3], 16)


def is_shed(action: Any) -> bool:
    """Whether the bot answered that it is too busy."""
    return any("too busy" in reply.text for reply in action.replies)


def _face(message: Any) -> tuple[str, list[str]]:
    return message.text, [control.custom_id for control in message.controls]


def sewing(control: str) -> Buy | Leather:
    """The move that a Sew button makes."""
    patch, squares = (int(number, 16) for number in control.split(":")[4:])
    return Buy(patch, squares) if patch else Leather(squares)


def type_instead(member: Any, channel: Any, control: str) -> Any:
    """Send the command that does the same as a Buy, Sew or Pass button."""
    if BUY.match(control):
        return member.slash(channel, "buy", patch=int(control.split(":")[4], 16))
    if SEW.match(control):
        return member.slash(channel, "place", at=spell(sewing(control).squares))
    return member.slash(channel, "pass")


def inbox(member: Any, channel: Any) -> Any:
    return member.forge(channel, "pw:inbox:0")


async def past_games(member: Any, channel: Any, **options: object) -> Any:
    stats = await member.slash(channel, "patchwork stats", **options).reply("", 30)
    member.click(stats, "Past games")
    await channel.until(lambda: stats.control("By number"), 30)
    return stats


@dataclass
class Match:
    channel: Any
    members: tuple[Any, ...]

    @classmethod
    def seated(cls, guild: Any, people: int = 2) -> "Match":
        return cls(
            guild.add_channel(), tuple(guild.add_member(f"player{n}") for n in range(people))
        )

    @property
    def ids(self) -> list[int]:
        return [member.id for member in self.members]

    @property
    def table(self) -> Any:
        """The message on which one of the people can move now, or None."""
        return self.channel.find(control=_PLAYABLE)

    @property
    def final(self) -> Any:
        return self.channel.find(control="Rematch")

    def mover(self, table: Any) -> Any:
        found = _MOVER.search(table.text)
        assert found, table.text
        return self.members[self.ids.index(int(found[1]))]

    async def start(self, **options: object) -> Any:
        first, second = self.members
        first.slash(self.channel, "patchwork challenge", opponent=second, first="me", **options)
        second.click(await self.channel.shows(control="Accept", timeout=30), "Accept")
        return await self.channel.until(lambda: self.table, 30)

    @staticmethod
    def choice(table: Any, random: Random) -> Any:
        """What to tap next: Sew in a preview; otherwise mostly a patch, sometimes Pass."""
        buys = [c for c in table.controls if BUY.match(c.custom_id) and not c.disabled]
        wanted = random.choice(buys) if buys and random.random() < BUYS else table.control(PASS)
        sew = table.control(SEW)
        return table.control("Next fit") if sew and sew.disabled else sew or wanted

    async def changed_from(self, table: Any, timeout: float | None = 10) -> Any:
        """Wait until the people are shown something else to act on than this copy."""

        def changed() -> Any:
            now = self.table
            if now is None:
                return self.final if self.final and self.final.id >= table.id else None
            return now if _face(now) != _face(table) else None

        return await self.channel.until(changed, timeout)

    async def tap(self, random: Random) -> Any:
        table = self.table.copy()
        self.mover(table).click(table, self.choice(table, random).custom_id)
        return await self.moved_on_from(table)

    async def moved_on_from(self, table: Any, timeout: float = 10) -> Any:
        shown = await self.changed_from(table, timeout)
        # The same position may be shown again first, as when a name has become known.
        while _face(shown)[1] == _face(table)[1]:
            shown = await self.changed_from(shown.copy(), timeout)
        return shown

    async def more(self, member: Any, label: str) -> Any:
        """Open the table's More panel, and click there."""
        table = self.table
        if table.control(_ASIDES):
            opening = member.select(table, _ASIDES, f"{AsideView.MORE:x}")
        else:
            opening = member.click(table, "More")
        return member.click(await opening.reply(), label)

    async def exported(self) -> records.Record:
        """Needs a stand-in that keeps files."""
        reply = await self.members[0].slash(self.channel, "patchwork export").reply("record", 30)
        return records.read_one(reply.files[0].data.decode())
