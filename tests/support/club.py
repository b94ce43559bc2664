"""The services and the runtime on a real database, with a clock that tests move, and no Discord."""

import asyncio
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.db.database import Database
from bot.features.challenges.service import Challenges, Proposal
from bot.features.coach.service.coach import Coach
from bot.features.daily.chores import DailyChores
from bot.features.lobby.chores import LobbyChores
from bot.features.queue.chores import QueueChores
from bot.features.queue.service import Queue
from bot.features.ratings.chores import RatingChores
from bot.features.tournaments.chores import TournamentChores
from bot.game.model.intent import Intent
from bot.game.model.pace import Pace
from bot.game.model.posts import Place, PostKind
from bot.game.model.seats import Open
from bot.game.model.shards import Shards
from bot.game.model.turn import RequestKind
from bot.game.runtime import Runtime
from bot.game.runtime.computer import ComputerPlayer
from bot.game.runtime.platform import Undelivered
from bot.game.runtime.scheduler import Scheduler
from bot.game.runtime.tasks import Tasks
from bot.game.runtime.timer import Timer
from bot.game.runtime.workers import Workers
from bot.game.services import Services
from bot.game.services.venue import Venue
from bot.game.words.refusals import Refusal
from bot.hosting.features import store_on

SERVER, ANN, BOB, CAT = 7 << 22, 2**62 + 1, 2**62 + 2, 2**62 + 3


def by(user, channel=1, server=SERVER, **control):
    return Intent(user, server, channel, **control)


def at(game, user):
    """A click on a game's table as it stands."""
    return by(user, server=game.scope.server, game=game.id, step=game.turn.step)


async def refusal_of(action):
    with pytest.raises(Refusal) as refusal:
        await action
    return type(refusal.value)


class TournamentPosts:
    """What tournaments would have posted, in all processes."""

    def __init__(self):
        self.boards = []  # the tournament as each showing had it
        self.notices = []
        self.edited = []  # notices
        self.holders = set()  # of the champion's role
        self.departed = set()
        self.lost_channels = set()
        self.failure = None

    async def show_board(self, event):
        self._try()
        self.boards.append(event)
        return replace(event.board, message_id=1, shown=event.board.news)

    async def listings_changed(self, server):
        """A club has no lobby."""

    async def announce(self, event, notice):
        self._try()
        if notice.message_id is not None:
            self.edited.append((event.id, notice.kind))
            return None
        self.notices.append((event.id, notice.kind))
        return len(self.notices)

    async def hand_on_role(self, event, last, champion):
        self._try()
        self.holders = self.holders - {last} | {champion} - {None}

    async def has_left(self, server, user):
        return user in self.departed

    def threads_wait_until(self, server):
        return None

    def has_lost_channel(self, event):
        return event.channel in self.lost_channels

    def _try(self):
        if self.failure:
            raise self.failure


class _RankingPosts:
    def __init__(self, club):
        self.club = club

    async def post(self, ranking):
        if failure := self.club.ranking_fails:
            raise failure
        self.club.rankings.append(ranking)
        return next(self.club.message_ids)

    async def edit(self, posted, ranking):
        self.club.edited_rankings.append((self.club.time, posted, ranking))


class _NoLobbies:
    """A club has no messages, so any lobby that comes due turns out to be gone."""

    async def redraw(self, lobby):
        return None

    async def delete(self, lobby):
        pass


class _Sleep:
    async def __call__(self, seconds):
        await asyncio.sleep(seconds)

    def wake(self):
        pass


class Process:
    """One process of the bot. It is its own platform, and lists what it would have posted."""

    def __init__(self, club, shards, **options):
        self.club = club
        self.own_shards = shards
        self.known = {ANN, BOB, CAT}  # whose names it has in memory

        self.store = store_on(Database(club.url, **options))
        self.services = Services(
            self.store, lambda: club.date(), Random(len(club.processes)), self.step_on
        )
        sleep = _Sleep()
        computer = ComputerPlayer(self.services, Workers(1, sleep))
        self.runtime = Runtime(
            self.services, self, computer, Tasks(), Timer(sleep, self.services.now)
        )
        self.coach = Coach(self.services, computer.workers)
        self.ranking_posts = _RankingPosts(club)
        self.daily_chores = DailyChores(self.runtime, self.ranking_posts)
        self.tournament_chores = TournamentChores(self.runtime, club.tournament_posts)
        chores = (
            self.daily_chores,
            LobbyChores(self.runtime, _NoLobbies()),
            QueueChores(self.runtime, self.tell_lapsed),
            RatingChores(self.runtime),
            self.tournament_chores,
        )
        self.scheduler = Scheduler(self.runtime, [each.serve_due for each in chores])
        self.runtime.computer.move_seconds = 0.02
        self.coach.seconds = 0.004

    async def show(self, stored, post):
        game, club = stored.game, self.club
        club.attempts.append((club.time, game.id, post.kind))
        if failure := club.fails(game, post):
            raise failure
        if post.kind is PostKind.TABLE or post.nonce is not None:
            club.shown.append((club.time, post.kind, game))
        message_id, posts = post.message_id, self.services.posts
        if post.wants_thread and game.live:
            thread = Place(post.place.server, next(club.message_ids), post.place.channel)
            moved = await posts.relocate(game.id, post.place, thread, can_answer=False)
            self.runtime.delivery.send(moved)
            return game
        if post.nonce is not None:
            message_id = next(club.message_ids)
            club.sent.append((club.time, post))
            self.runtime.delivery.send(await posts.sent(game.id, post, message_id))
        elif post.called(game):
            club.corrected.append((post.kind, game))
        elif post.kind in (PostKind.PING, PostKind.WARNING, PostKind.STALE):
            await posts.deleted(game.id, post)
        if post.kind is PostKind.TABLE:
            club.steps_on_show[message_id] = game.turn.step
            self.services.shown_steps.shown(
                (game.id, post.place.channel), game.turn.step, message_id or 0, 0
            )
        return game

    async def step_on(self, table):
        return self.club.steps_on_show.get(table.message_id)

    async def rewrite_names(self, stored):
        self.club.rewritten.append((self.club.time, stored.game))

    def forget(self, is_forgotten):
        self.known = {user for user in self.known if not is_forgotten(user)}

    async def tell_lapsed(self, seeker):
        self.club.lapsed.append(seeker.user_id)

    def room(self):
        return 10

    async def working_shards(self, proved_within):
        working = tuple(each for each in self.own_shards.ids if each not in self.club.out_of_reach)
        return self.own_shards._replace(ids=working), working == self.own_shards.ids

    def has_left(self, server):
        return server in self.club.left

    async def settle(self):
        while self.runtime.tasks.running:
            await asyncio.wait(self.runtime.tasks.running)

    async def deliver(self, change):
        """As the front does with each change. Returns the game."""
        self.runtime.delivery.send(change)
        await self.settle()
        return change.game

    async def tick(self):
        seconds = await self.scheduler.tick()
        await self.settle()
        return seconds

    async def close(self):
        await self.runtime.tasks.drain(0)
        self.runtime.workers.close()
        await self.services.close()


class Club:
    def __init__(self, url, time=1_800_000_000.0):
        self.url = url
        self.time = time
        self.processes = []
        self.fails = lambda game, post: None
        self.attempts = []
        self.shown = []
        self.sent = []  # each new message's time and post
        self.corrected = []  # each ping and warning that was edited in place
        self.rewritten = []  # when each game lost a name
        self.out_of_reach = set()  # shards on which Discord doesn't answer
        self.rankings = []
        self.edited_rankings = []
        self.tournament_posts = TournamentPosts()
        self.ranking_fails = None
        self.lapsed = []  # people who waited in the queue in vain
        self.steps_on_show = {}  # by message
        self.left = set()  # servers
        self.message_ids = count(1000)

    def date(self):
        """As the bot reads it."""
        return self.time

    async def __aenter__(self):
        await self.open()
        return self

    async def __aexit__(self, *_):
        await self.close()

    async def open(self, shards=None, **options):
        """One more process on the same database."""
        process = Process(self, shards or Shards(), **options)
        self.processes.append(process)
        await process.services.open()
        return process

    async def close(self):
        while self.processes:
            await self.processes.pop().close()

    async def restart(self, down_for):
        """As after a kill: nothing more is written."""
        await self.close()
        self.time += down_for
        await (await self.open()).tick()

    @property
    def bot(self):
        return self.processes[0]

    @property
    def services(self):
        return self.bot.services

    @property
    def store(self):
        return self.bot.store

    @property
    def played(self):
        """The playable time of a bot with one shard."""
        return self.services.time.on_shard(0).played

    def break_posts(self, *kinds, refused=False):
        """From now on these kinds of post fail. With none, all work again."""
        self.fails = lambda _, post: post.kind in kinds and Undelivered("broken", refused=refused)

    def posted(self, kind):
        return [game for _, each, game in self.shown if each is kind]

    async def run_for(self, seconds):
        """Let time pass, with the scheduler ticking whenever it asks to."""
        end = self.time + seconds
        while self.time < end:
            self.time = min(end, self.time + await self.bot.tick())
        await self.bot.tick()

    async def pause_or_resume(self, intent):
        paused = (await self.services.games.find(intent)).clock.paused
        kind = RequestKind.RESUME if paused else RequestKind.PAUSE
        return await self.services.requests.pause(intent, kind)

    async def do(self, action):
        return await self.bot.deliver(await action)

    async def start(self, channel=1, first=ANN, second=BOB, server=SERVER, clock="none", **terms):
        proposal = Proposal(
            Open(second), **{"variant": "express", "seat": 0} | terms, pace=Pace(clock)
        )
        await self.do(
            self.services.of(Challenges).challenge(by(first, channel, server), Venue(), proposal)
        )
        return await self.do(
            self.services.of(Challenges).accept(by(second, channel, server), Venue())
        )

    async def both_move(self, game):
        """From then on, its result is rated."""
        while not game.history.both_moved:
            game = await self.do(self.services.turns.advance(at(game, game.mover)))
        return game

    async def queue(self, user, clock="24h", variant="express", services=None):
        """Join the queue. A person's direct messages have their own id. Returns any game made."""
        joined = (
            await (services or self.services)
            .of(Queue)
            .join(by(user, server=None), variant, Pace(clock), user, next(self.message_ids))
        )
        return joined.change and await self.bot.deliver(joined.change)

    async def pair(self, clock="24h"):
        await self.queue(ANN, clock)
        return await self.queue(BOB, clock)

    async def stored(self, game_id=1):
        """The game as a new process would read it."""
        return (await self.store.games.load(game_id)).game

    async def move(self, game):
        """Buy the first patch possible; otherwise pass."""
        who, turns, position = at(game, game.mover), self.services.turns, game.position
        if not position.leather_owed:
            slots = [n for n, patch in enumerate(position.offer, 1) if not position.obstacle(patch)]
            if not slots:
                return await self.do(turns.advance(who))
            await turns.choose(who, slots[0])
        return await self.do(turns.place(who))

    async def play(self, game, moves=1000):
        for _ in range(moves):
            if game.live:
                game = await self.move(game)
        return game
