"""Storage: one schema and one set of queries for SQLite and PostgreSQL."""

from bot.store.actions import Actions
from bot.store.commits import Commits
from bot.store.daily import Daily
from bot.store.database import Database
from bot.store.events import Events
from bot.store.games import Games
from bot.store.heartbeats import Heartbeats
from bot.store.marks import Marks
from bot.store.notes import Notes
from bot.store.people import People
from bot.store.plans import Plans
from bot.store.queue import Queue
from bot.store.rankings import Rankings
from bot.store.recounts import Recounts
from bot.store.reviews import Reviews
from bot.store.schedule import Schedule
from bot.store.servers import Servers
from bot.store.standings import Standings
from bot.store.starts import Starts
from bot.store.tournaments import Tournaments


class Store:
    """All the queries on one database."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.actions = Actions(database)
        self.events = Events(database)
        self.commits = Commits(database, self.actions, self.events)
        self.daily = Daily(database)
        self.games = Games(database)
        self.notes = Notes(database)
        self.rankings = Rankings(database)
        self.marks = Marks(database)
        self.people = People(database, self.marks)
        self.plans = Plans(database)
        self.queue = Queue(database, self.actions)
        self.reviews = Reviews(database, self.actions)
        self.schedule = Schedule(database)
        self.servers = Servers(database, self.actions)
        self.heartbeats = Heartbeats(database)
        self.standings = Standings(database)
        self.starts = Starts(database)
        self.recounts = Recounts(database)
        self.tournaments = Tournaments(database, self.actions)
