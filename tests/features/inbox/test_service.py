"""The order of a person's open games."""

from bot.features.challenges.service import Challenges, Proposal
from bot.features.inbox.service import Inbox
from bot.game.model.seats import Open
from tests.support.club import ANN, BOB, CAT, SERVER
from tests.support.guests import GUEST, as_guests, chat


async def test_the_inbox_has_every_place_with_the_most_urgent_first(club):
    unclocked = await as_guests(club)
    theirs = await club.start(1, BOB, ANN, clock="10m")
    in_three_days = await club.start(2, clock="3d")
    in_a_day = await club.start(3, server=SERVER + 1, clock="24h")
    asked = await club.do(
        club.services.of(Challenges).challenge(chat(CAT, 9), GUEST, Proposal(Open(ANN)))
    )
    inbox = club.services.of(Inbox)
    order = [in_a_day.id, in_three_days.id, unclocked.id, asked.id, theirs.id]
    assert [each.game.id for each in await inbox.of(ANN)] == order
    assert [each.game.id for each in await inbox.waiting_for(ANN, in_a_day.id)] == order[1:4]
    assert await inbox.leads_on(theirs, None)
    assert not await inbox.leads_on(await club.start(4, ANN, CAT + 1), None)
