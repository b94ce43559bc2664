"""The seasons of `benchmarks.events`, and their recount from nothing but the exported files."""

import csv
from collections import Counter
from itertools import combinations, pairwise
from random import Random
from typing import Any

from engine import records
from engine.records import Record
from tests.support.quick_seasons import INCREMENT
from tests.support.tournament_players import Event

SEASONS = 3
_LEAST_UNPLAYED_MARGIN = 20

_Row = dict[str, str]


def _margin(game: Record) -> int:
    """Return the first player's lead, if both had moved."""
    positions = game.positions()
    both_moved = len({each.mover for each in positions[:-1]}) == 2
    return (positions[-1].score(0) - positions[-1].score(1)) * both_moved


def _result(pair: list[_Row], game: Record | None) -> tuple[str | None, int, list[str]]:
    """Return who won a match, by how much, and who forfeited it."""
    users = game.headers["players"].split() if game else [row["user_id"] for row in pair]
    ending, _, won = game.headers["result"].partition(", player ") if game else ("", "", "")
    if ending in ("no-show", "season-over") and not won:
        return None, 0, users * (ending == "no-show")
    # A walkover is for the one who stayed in, or stayed in longer.
    last_in = min(pair, key=lambda row: {"withdrew": 2, "no-shows": 1}.get(row["status"], 0))
    seat = int(won[0]) - 1 if won else users.index(last_in["user_id"])
    lead = _margin(game) * (-1 if seat else 1) if game else 0
    if ending == "played":
        return users[seat], lead, []
    return users[seat], max(_LEAST_UNPLAYED_MARGIN, lead), [users[1 - seat]] * bool(won)


def recounted(rows: list[_Row], games: list[Record]) -> list[tuple[str, int]]:
    """Return one division's table, as each user with their points."""
    by_pair = {frozenset(game.headers["players"].split()): game for game in games}
    beaten: dict[str, list[str]] = {row["user_id"]: [] for row in rows}
    margins, forfeits = Counter[str](), Counter[str]()
    for pair in combinations(rows, 2):
        users = frozenset(row["user_id"] for row in pair)
        winner, margin, forfeiters = _result([*pair], by_pair.get(users))
        forfeits.update(forfeiters)
        if winner:
            [loser] = users - {winner}
            beaten[winner].append(loser)
            margins.update({winner: margin, loser: -margin})

    def rank(row: _Row) -> tuple[int, ...]:
        user, points = row["user_id"], len(beaten[row["user_id"]])
        among_equals = sum(len(beaten[other]) == points for other in beaten[user])
        merit = -points, -among_equals, forfeits[user], -margins[user], int(row["seed"])
        return _is_gone(row), *merit

    return [(row["user_id"], len(beaten[row["user_id"]])) for row in sorted(rows, key=rank)]


def _is_gone(row: _Row) -> bool:
    return row["status"] not in ("", "champion")


class Series(Event):
    """In each season two stay away, two leave, one moves slowly, and four come new."""

    def __init__(self, guild: Any, players: int, random: Random) -> None:
        super().__init__(guild, players, random, resigning=0.02)
        self.figures = Counter[str]()
        self._season = 1
        self._absent: list[Any] = []
        self._slow: list[Any] = []

    @property
    def is_over(self) -> bool:
        return sum("is the champion of" in m.text for m in self.channel.messages) == self._season

    def is_ready(self, member: Any, waited: float) -> bool:
        return member not in self._absent and (member not in self._slow or waited > INCREMENT / 2)

    async def _exported(self) -> tuple[list[list[_Row]], list[Record]]:
        asked = self.admin.slash(self.channel, "patchwork-event export", event=str(self._season))
        files = (await asked.reply("standings", 60)).files
        rows = [*csv.DictReader(files[0].data.decode().splitlines())]
        for row in rows:
            row["user_id"] = row["user_id"].lstrip("'")
        numbers = sorted({row["division"] for row in rows}, key=int)
        found = records.read(files[1].data.decode()) if len(files) > 2 else ()
        games = [each for each in found if isinstance(each, Record)]
        return [[row for row in rows if row["division"] == n] for n in numbers], games

    async def run(self, bot: Any, kill_every: float) -> None:
        await self.begin(format="league", variant="express", legs=1, repeat="monthly")
        tables, _ = await self._exported()
        for _ in range(SEASONS):
            await self._play_season(bot, kill_every, tables)
            tables, games = await self._exported()
            self._check_tables(tables, games)
            tables = await self._move_on(tables)

    async def _play_season(self, bot: Any, kill_every: float, tables: list[list[_Row]]) -> None:
        members = {str(member.id): member for member in self.members}
        odd_ones = [members[self._random.choice(rows)["user_id"]] for rows in tables]
        self._random.shuffle(odd_ones)
        self._absent, leavers, self._slow = odd_ones[:2], odd_ones[2:4], odd_ones[4:5]
        for member in leavers:
            await self.play_for(20)
            board = self.channel.find(control="My division")
            question = await member.click(board, "Leave").reply("Leave", 30)
            member.click(question, "Yes, leave")
            await self.channel.until(lambda asked=question: "You have left" in asked.text, 30)
        await self.play(bot, kill_every)

    def _check_tables(self, tables: list[list[_Row]], games: list[Record]) -> None:
        figures = self.figures
        figures.update(f"ended_{game.headers['result'].partition(',')[0]}" for game in games)
        pairs = {frozenset(game.headers["players"].split()) for game in games}
        threads = self.channel.threads[self.first_thread :]
        self.first_thread += len(threads)
        figures["games"] += len(games)
        figures["doubled_games"] += len(games) - len(pairs)
        figures["doubled_threads"] += max(0, len(threads) - len(games))
        figures["doubled_pings"] += sum(self.calls[thread.id] > 1 for thread in threads)
        for rows in tables:
            own = [game for game in games if game.headers["division"] == rows[0]["division"]]
            shown = [(row["user_id"], float(row["points"])) for row in rows]
            figures["divisions"] += 1
            figures["wrong_tables"] += shown != recounted(rows, own) or not 4 <= len(rows) <= 6

    async def _move_on(self, old: list[list[_Row]]) -> list[list[_Row]]:
        """Newcomers join, and the next season is started, to see where everyone stands in it."""
        sign_up = await self.channel.shows(rf"\#{self._season + 1}", control="Join")
        guild, known = self.channel.guild, len(self.members)
        newcomers = [guild.add_member(f"player{n}") for n in range(known, known + 4)]
        self.members += tuple(newcomers)
        for member in newcomers:
            await member.click(sign_up, "Join").reply("joined")
        await self.admin.slash(self.channel, "patchwork-event start").reply("has begun")
        self._season += 1
        new, _ = await self._exported()
        now = {row["user_id"]: n for n, rows in enumerate(new) for row in rows}
        stayers = {row["user_id"] for rows in old for row in rows if not _is_gone(row)}
        figures = self.figures
        for number, (upper, lower) in enumerate(pairwise(old)):
            figures["promoted"] += 1
            figures["wrong_moves"] += now[lower[0]["user_id"]] > number
            if not _is_gone(upper[-1]):
                figures["relegated"] += 1
                figures["wrong_moves"] += now[upper[-1]["user_id"]] <= number
        figures["wrong_entries"] += len({*now} ^ (stayers | {str(m.id) for m in newcomers}))
        figures["wrong_entries"] += sum(str(member.id) in now for member in self._absent)
        lowest = max(now[user] for user in stayers)
        figures["wrong_moves"] += sum(now[str(member.id)] < lowest for member in newcomers)
        return new
