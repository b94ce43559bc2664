"""Starting a game from Home, on the terms that it showed."""

from collections.abc import Mapping
from typing import Any

from bot.features.challenges.handlers import seat_for, start
from bot.features.challenges.service import Proposal
from bot.features.home.controls import ChallengeAnyone, ChallengePerson, PlayComputer
from bot.features.home.rules import MATCHED, Wish
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.routing import on
from bot.game.model.seats import Computer, Open


async def _start(ctx: Context, opponent: Open | Computer, wish: Wish) -> None:
    rated = None if wish.rated else False  # the server may have turned ratings off since
    evened = wish.level == MATCHED if isinstance(opponent, Computer) else wish.evened
    terms = wish.variant, wish.pace, rated, wish.suggestions
    await start(ctx, Proposal(opponent, *terms, wish.seat, evened=evened))


@on(PlayComputer, rank=Rank.NEW_GAME)
async def play_computer(ctx: Context, click: PlayComputer) -> None:
    await _start(ctx, Computer(str(click.level)), click.wish)


@on(ChallengeAnyone, rank=Rank.NEW_GAME)
async def challenge_anyone(ctx: Context, click: ChallengeAnyone) -> None:
    await _start(ctx, Open(), click.wish)


@on(ChallengePerson, rank=Rank.NEW_GAME)
async def challenge_person(ctx: Context, click: ChallengePerson) -> None:
    data: Mapping[str, Any] = ctx.interaction.data or {}
    if (picked := data.get("resolved", {}).get("users", {}).get(str(click.person))) is None:
        raise UnknownControl
    opponent = seat_for(ctx, click.person, str(click.level), is_bot=bool(picked.get("bot")))
    await _start(ctx, opponent, click.wish)
