"""Whoever hosts the bot, with the release and today's code at hand, and the people who play."""

import asyncio
import math
import os
import re
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from benchmarks.match import BUY, PASS, SEW, Match
from engine import records
from engine.moves import Buy, Leather, Pass
from tests.standin import BotProcess

PATIENCE = 120  # seconds; only a failing test waits so long
TODAY = Path(__file__).resolve().parents[2]


class Host:
    def __init__(self, standin, release, folder):
        self.standin = standin
        self.release = release
        self.folder = folder
        self.url = None
        self.posted = []  # every new message, as it first stood
        self.shown = []  # and after every edit too
        self.deals = {}  # by the game's number
        self._bots = []
        self._outages = {}
        self._outage_ends = asyncio.Event()
        standin.observe(self._saw)

    def _saw(self, kind, message):
        if kind == "create":
            self.posted.append(message)
        if kind != "delete":
            self.shown.append(message)

    def bot(self, code, url, **options):
        settings = {"PYTHONPATH": code, "DATABASE_URL": url}
        self._bots.append(BotProcess(self.standin, self.folder, env=settings, **options))
        return self._bots[-1]

    async def start_release(self, url):
        self.url = url
        return await self.bot(self.release, url).start(timeout=PATIENCE)

    async def start_today(self, url):
        return await self.bot(TODAY, url).start(timeout=PATIENCE)

    async def patchwork(self, code, url, *arguments):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *arguments),
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(code), "DATABASE_URL": url},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate()
        assert process.returncode == 0, output.decode()

    async def close(self):
        await asyncio.gather(*(bot.kill() for bot in self._bots))
        self.end_outages()

    async def sql(self, statement):
        """Only for the release's database, before today's code has opened it."""
        if self.url.startswith("sqlite"):
            return await asyncio.to_thread(self._sqlite, statement)
        async with await psycopg.AsyncConnection.connect(self.url) as server:
            found = await server.execute(statement)
            return await found.fetchall() if found.description else []

    def _sqlite(self, statement):
        with closing(sqlite3.connect(self.url.removeprefix("sqlite:///"), PATIENCE)) as file, file:
            return file.execute(statement).fetchall()

    async def note_deals(self):
        """From the database, since a record hides the order of the blue patches until they join."""
        for number, order in await self.sql("SELECT id, circle || ' ' || reserve FROM games"):
            self.deals[number] = tuple(map(int, order.split()))

    async def release_at_rest(self):
        """Waits until the release has noted all that it has shown, outages aside."""
        behind = "SELECT guild_id FROM games WHERE show_at IS NOT NULL"
        async with asyncio.timeout(PATIENCE):
            while {guild for (guild,) in await self.sql(behind)} - self._outages.keys():
                await asyncio.sleep(0.05)

    async def unshown(self, channel, act):
        """Acts while Discord leaves every post and edit in a channel hanging."""

        def is_here(request):
            interaction = self.standin.interactions.get(request.params.get("webhook_token"))
            here = (
                interaction.channel is channel if interaction else str(channel.id) in request.path
            )
            return here and request.method in ("POST", "PATCH")

        hanging = asyncio.Event()

        async def hang(_):
            hanging.set()
            await self._outage_ends.wait()

        self._outages[channel.guild.id] = self.standin.inject(
            "*", "*", where=is_here, hook=hang, status=503, times=math.inf
        )
        act()
        await asyncio.wait_for(hanging.wait(), PATIENCE)

    def end_outages(self):
        for outage in self._outages.values():
            outage.clear()
        self._outage_ends.set()

    async def players(self):
        """Ann and Bob, in a server of their own. They make every pass, and want no turn pings."""
        guild = self.standin.add_guild()
        members = guild.add_member("ann", "manage_guild"), guild.add_member("bob")
        players = Players(guild.add_channel(), members, self)
        for member in members:
            await players.ask(member, "patchwork settings", auto_pass=False, pings="never")
        return players

    async def game(self, passes=0, **terms):
        """A game of Express, in which Ann starts."""
        players = await self.players()
        await players.begin(**terms)
        for _ in range(passes):
            await players.press(PASS)
        return players


@dataclass
class Players(Match):
    """A match that remembers the moves that its people made."""

    host: Host
    moves: list = field(default_factory=list)

    @property
    def ann(self):
        return self.members[0]

    @property
    def bob(self):
        return self.members[1]

    def elsewhere(self, channel=None):
        return Players(channel or self.channel.guild.add_channel(), self.members, self.host)

    async def until(self, condition):
        return await self.channel.until(condition, PATIENCE)

    async def shows(self, text="", control=None):
        return await self.channel.shows(text, control=control, timeout=PATIENCE)

    async def ask(self, member, command, expecting="", **options):
        return await self.answer(member.slash(self.channel, command, **options), expecting)

    async def answer(self, interaction, expecting=""):
        return await interaction.reply(expecting, PATIENCE)

    def lines(self, message):
        """Alike for a mention and a name, and without times, which move on during an upgrade."""
        text = re.sub(r"<t:\d+:R>", "", message.text)
        for member in self.members:
            text = text.replace(member.mention, member.name)
        return text.splitlines()

    def posts_of(self, text):
        """Every message that was ever posted here with this text."""
        here = (each for each in self.host.posted if each.channel is self.channel)
        return [each for each in here if text in each.text]

    async def challenge(self, **terms):
        self.ann.slash(
            self.channel, "patchwork challenge", **{"variant": "express", "first": "me"} | terms
        )
        return await self.shows(control="Accept")

    async def accept(self, challenge):
        self.moves = []
        self.bob.click(challenge, "Accept")
        return await self.until(lambda: self.table)

    async def accept_into_thread(self, challenge):
        self.bob.click(challenge, "Accept")
        [thread] = await self.until(lambda: self.channel.threads)
        players = self.elsewhere(thread)
        await players.until(lambda: players.table)
        return players

    async def begin(self, **terms):
        return await self.accept(await self.challenge(opponent=self.bob, **terms))

    @property
    def previewed(self):
        patch, squares = (int(n, 16) for n in self.table.control(SEW).custom_id.split(":")[4:])
        return Buy(patch, squares) if patch else Leather(squares)

    async def press(self, control, member=None):
        """The mover, or else this member, clicks on the table. Waits for it to change."""
        table = self.table.copy()
        if control in (SEW, PASS):
            self.moves.append(self.previewed if control is SEW else Pass())
        (member or self.mover(table)).click(table, control)
        return await self.changed_from(table, PATIENCE)

    async def react(self, emoji):
        table = self.table.copy()
        self.mover(table).tap(table, emoji)
        return await self.changed_from(table, PATIENCE)

    @property
    def affordable(self):
        """The first Buy button that works. Express always opens with one."""
        buys = (c for c in self.table.controls if BUY.match(c.custom_id) and not c.disabled)
        return next(buys, None)

    async def move(self):
        if self.affordable:
            await self.press(self.affordable)
        await self.press(SEW if self.table.control(SEW) else PASS)

    async def play_out(self):
        while self.table:
            await self.move()
        return await self.result()

    async def result(self, text=""):
        """The final message, once the table and every ping have made way for it."""
        final = await self.shows(text, control="Rematch")
        await self.until(lambda: self.channel.messages == [final])
        return final

    async def resign(self, member):
        member.click(await self.ask(member, "patchwork resign"), "Yes, resign")
        return await self.result("resigned")

    async def exported(self):
        reply = await self.ask(self.ann, "patchwork export")
        return records.read_one(reply.files[0].data.decode())

    async def finish(self):
        """Plays to the end. The record has the release's deal, and each move that was made."""
        heading = self.lines(self.table)[:2]
        final = await self.play_out()
        record = await self.exported()
        assert self.lines(final)[:2] == heading
        assert record.deal.circle + record.deal.reserve == self.host.deals[number_of(final)]
        assert list(record.moves) == self.moves and record.positions()[-1].finished

    async def finish_early(self):
        """Quicker than `finish`: one more move, and then Ann resigns."""
        await self.move()
        final = await self.resign(self.ann)
        record = await self.exported()
        assert record.deal.circle == self.host.deals[number_of(final)][: len(record.deal.circle)]
        assert list(record.moves) == self.moves

    async def redrawn(self, member):
        """Has the table drawn afresh from what is stored, and checks that it says the same."""
        before = self.table.copy()
        for wanted in (True, False):
            await self.ask(member, "patchwork settings", text_mode=wanted)
            await self.until(
                lambda wanted=wanted: self.table and ("Free squares" in self.table.text) == wanted
            )
        assert self.state_on(self.table) == self.state_on(before)

    def state_on(self, table):
        """What a table says of its game, however it is laid out."""
        deciding = re.compile(r"pw:(buy|sew|pass|late):|pw:\w+-answer:.*:0$")
        ids = {(c.custom_id, c.disabled) for c in table.controls if deciding.match(c.custom_id)}
        remarks = re.findall("took back|refused the takeback|runs out|is up", table.text)
        return self.lines(table)[:2], self.mover(table), ids, sorted(remarks)

    async def let_pass(self, seconds):
        """Moves this game's clock on, in the release."""
        await self.host.sql(
            f"UPDATE games SET turn_at = turn_at - {seconds}, wake_at = wake_at - {seconds}, "
            f"seen0 = seen0 - {seconds}, seen1 = seen1 - {seconds}, version = version + 1 "
            f"WHERE held_channel = {self.channel.id}"
        )
        # It looks at its clocks soon after any game changes.
        await (await self.host.players()).challenge()


def number_of(message):
    return int(re.search(r"Game (\d+)", message.text)[1])


def deadline_of(message):
    return int(re.search(r"runs out <t:(\d+):R>", message.text)[1])
