import asyncio

from bot.features.lobby.chores import LobbyChores
from bot.features.lobby.schema import changes
from bot.features.lobby.service import Lobbies
from bot.game.model.shards import Shards
from bot.game.runtime.platform import Postponed
from tests.support.club import SERVER


class Messages:
    """Each redraw notes when it came, and how many live games it found."""

    def __init__(self, club):
        self.club = club
        self.drawn = []
        self.deleted = []
        self.meanwhile = None

    async def redraw(self, lobby):
        _, live = await self.club.services.of(Lobbies).open_games(SERVER, bool, 3)
        self.drawn.append((self.club.time, len(live.games)))
        if meanwhile := self.meanwhile:
            self.meanwhile = None
            await meanwhile()
        return str(len(live.games))

    async def delete(self, lobby):
        self.deleted.append(lobby.message_id)

    async def after(self, seconds):
        """Every process looks at once."""
        self.club.time += seconds
        chores = [LobbyChores(each.runtime, self) for each in self.club.processes]
        await asyncio.gather(*(each.serve_due(Shards()) for each in chores))
        for each in self.club.processes:
            await each.settle()


async def test_nothing_is_written_for_a_move_or_for_a_server_without_a_lobby(club):
    game = await club.start()
    await club.services.of(Lobbies).posted(SERVER, 1, 50, None)
    await club.start(2, server=SERVER + 1)
    await club.play(game, 4)
    assert not await club.store.database.all(changes.select())
    await club.start(3)
    assert len(await club.store.database.all(changes.select())) == 1


async def test_each_edit_is_made_once_and_none_loses_a_change_or_ignores_a_limit(club):
    if club.services.shared:
        await club.open()
    messages, lobbies, began = Messages(club), club.services.of(Lobbies), club.time
    await asyncio.gather(*(lobbies.posted(SERVER, 1, message, None) for message in (51, 50)))

    async def change_again():
        await club.services.of(Lobbies).outdate(SERVER)
        club.time += 2
        await LobbyChores(club.bot.runtime, messages).serve_due(Shards())

    async def meet_a_limit():
        raise Postponed("too fast", club.time + 200)

    messages.meanwhile = change_again
    await messages.after(0)
    await messages.after(27)
    messages.meanwhile = meet_a_limit
    await messages.after(1)
    await club.start()
    for seconds in (199, 1, 100):
        await messages.after(seconds)
    assert [(at - began, live) for at, live in messages.drawn] == [(0, 0), (30, 0), (230, 1)]
    assert messages.deleted == [50] and (await lobbies.of(SERVER)).message_id == 51
