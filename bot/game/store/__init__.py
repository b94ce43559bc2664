"""The queries on games, servers and people, which are the same for SQLite and PostgreSQL."""

from collections.abc import Iterable

from bot.db.database import Database
from bot.db.notes import Notes
from bot.game.store.actions import Actions
from bot.game.store.commits import Commits
from bot.game.store.games import GameQueries
from bot.game.store.heartbeats import Heartbeats
from bot.game.store.hooks import Hooks
from bot.game.store.marks import Marks
from bot.game.store.outbox import OUTBOX_DUE, OutboxQueries
from bot.game.store.people import People
from bot.game.store.schedule import Schedule
from bot.game.store.servers import ServerQueries
from bot.game.store.starts import StartQueries


class Store:
    def __init__(self, database: Database, hooks: Iterable[type[Hooks]]) -> None:
        self.database = database
        self.hooks = [kind(database) for kind in hooks]
        self.deadlines = [OUTBOX_DUE, *(each for hooks in self.hooks for each in hooks.deadlines)]
        self.actions = Actions(database)
        self.outbox = OutboxQueries(database)
        self.commits = Commits(database, self.actions, self.outbox, self.hooks)
        self.games = GameQueries(database, self.hooks)
        self.notes = Notes(database)
        self.marks = Marks(database)
        self.people = People(database, self.marks, self.hooks)
        self.schedule = Schedule(database, self.deadlines)
        self.servers = ServerQueries(database, self.actions, self.hooks)
        self.heartbeats = Heartbeats(database)
        self.starts = StartQueries(database)
