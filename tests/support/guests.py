"""Games in a `Club` that are played outside any server."""

from bot.features.challenges.service import Challenges, Proposal
from bot.game.model.seats import Open
from bot.game.services.venue import Venue
from tests.support.club import ANN, BOB, by

GUEST = Venue(guest=True)


def chat(user, channel=5, **control):
    return by(user, channel, None, **control)


async def as_guests(club, channel=5, first=ANN, second=BOB):
    challenges, proposal = club.services.of(Challenges), Proposal(Open(second), "express", seat=0)
    game = await club.do(challenges.challenge(chat(first, channel), GUEST, proposal))
    return await club.do(challenges.accept(chat(second, channel, game=game.id), GUEST))
