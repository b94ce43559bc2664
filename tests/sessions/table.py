"""Sessions on a real database with a clock that tests move, and no Discord."""

from random import Random

from bot.sessions.club import Club
from bot.sessions.game import Intent
from bot.sessions.lobby import Terms, Venue
from bot.store import Store
from bot.store.database import Database

GUILD, ANN, BOB, CAT = 7 << 22, 2**62 + 1, 2**62 + 2, 2**62 + 3


def by(user, channel=1, guild=GUILD, **control):
    return Intent(user, guild, channel, **control)


class Table:
    def __init__(self, url):
        self.url = url
        self.time = 1_800_000_000.0
        self.clubs = []

    def new_club(self, **options):
        store = Store(Database(self.url, **options))
        self.clubs.append(Club(store, lambda: self.time, Random(len(self.clubs))))
        return self.clubs[-1]

    async def open(self, **options):
        """One more process on the same database."""
        club = self.new_club(**options)
        await club.store.database.open()
        return club

    @property
    def club(self):
        return self.clubs[0]

    async def close(self):
        for club in self.clubs:
            await club.close()

    async def start(self, channel=1, first=ANN, second=BOB, guild=GUILD, **terms):
        terms = Terms(second, **{"variant": "express", "seat": 0} | terms)
        await self.club.lobby.challenge(by(first, channel, guild), Venue(), terms)
        return await self.club.lobby.accept(by(second, channel, guild), Venue())

    async def stored(self, game_id=1):
        """The game as a new process would read it."""
        self.club.ledger.histories.discard(game_id)
        return await self.club.ledger.load(game_id)

    async def move(self, game):
        """Buy the first patch possible; otherwise pass."""
        who, turns, position = by(game.mover, game.row.channel_id), self.club.turns, game.position
        if not position.leather_owed:
            slots = [n for n, patch in enumerate(position.offer, 1) if not position.obstacle(patch)]
            if not slots:
                return await turns.advance(who)
            await turns.choose(who, slots[0])
        return await turns.place(who)

    async def play_out(self, game):
        while game.live:
            game = await self.move(game)
        return game
