"""Storage: one schema and one set of queries for SQLite and PostgreSQL. Knows no rules."""

from bot.store.database import Database
from bot.store.games import Games
from bot.store.people import People
from bot.store.schedule import Schedule
from bot.store.servers import Servers
from bot.store.standings import Standings


class Store:
    """All the queries on one database."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.games = Games(database)
        self.people = People(database)
        self.schedule = Schedule(database)
        self.servers = Servers(database)
        self.standings = Standings(database)
