"""Games with a plain lesson in them, and their stored reviews."""

from random import Random

from bot.features.coach.service.reviews import Reviews
from bot.game.model.intent import Intent
from engine import variants
from engine.moves import Pass
from engine.position import Deal
from engine.records import Record
from tests.support import greedy


def idle_game(seed, idleness=0.7, variant="express"):
    """The first player passes at so many of their turns, and otherwise both buy greedily."""
    random = Random(seed)
    deal = Deal.shuffled(variants.load(variant), random)
    position, moves = deal.start(), []
    while not position.finished:
        idles = not position.mover and not position.leather_owed and random.random() < idleness
        moves.append(Pass() if idles else greedy.choose(position))
        position = position.play(moves[-1])
    return Record(deal, tuple(moves))


GAME = idle_game(1)


async def review_of(room, game=1):
    with room.env._bot_scope():
        reviews = room.services.of(Reviews)
        return await reviews.of(await reviews.find(Intent(room.ann.id, None, 0, game)))
