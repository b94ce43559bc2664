"""What /buy and /place suggest while they are typed.

Enter takes the first suggestion, so that must be what was typed. An app may also send a label in
place of its value, so each label begins with what its command can read, in every language.
"""

from contextlib import suppress

import discord
from discord import app_commands

from bot.db.errors import Unavailable
from bot.features.play.handlers.turns import buy, place, slot_in
from bot.front.app import app_of
from bot.front.completions import LONGEST_CHOICE, MOST_CHOICES, is_admitted
from bot.front.interactions.venues import server_of
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.words import spoken
from bot.game.words.refusals import Refusal
from bot.game.words.text_mode import text_mode
from engine import squares
from engine.ghost import marked
from locales import speaking
from renderers.words import price


async def _live_game(interaction: discord.Interaction) -> Game | None:
    app = app_of(interaction)
    intent = Intent(interaction.user.id, server_of(interaction), interaction.channel_id or 0)
    with suppress(Refusal, Unavailable):
        if is_admitted(interaction):
            game = await app.services.games.find(intent)
            return game if game.live and not game.history.damaged else None
    return None


@buy.autocomplete("patch")
async def offered(
    interaction: discord.Interaction, typed: int | str
) -> list[app_commands.Choice[int]]:
    """While an integer is being typed, Discord sends whatever text stands in its place."""
    game = await _live_game(interaction)
    if game is None:
        return []
    app = app_of(interaction)
    quoted_back = await app.services.members.text_mode(game)
    with speaking(await app.languages.of_sender(interaction)), text_mode(quoted_back):
        return _offer(game, typed)


def _offer(game: Game, typed: int | str) -> list[app_commands.Choice[int]]:
    choices = []
    for slot, patch in enumerate(game.position.offer, 1):
        if str(typed).strip() and slot != slot_in(typed):
            continue
        parts = [spoken.outline(patch.shape), price(patch)]
        if why_not := spoken.obstacle(game.position, patch):
            parts.append(why_not)
        label = f"{slot}: {' · '.join(parts)}"
        choices.append(app_commands.Choice(name=label[:LONGEST_CHOICE], value=slot))
    return choices


@place.autocomplete("at")
async def legal_squares(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Squares for the ghost as it is turned now, then whole placements in other orientations."""
    game = await _live_game(interaction)
    fitting = game.fitting if game and game.mover == interaction.user.id else None
    if fitting is None:
        return []
    try:
        named, begun = squares.parse_unfinished(typed, fitting.side)
    except squares.BadSquare:
        return []
    # One square, or half of one, may be meant for the pin. More are squares to cover.
    for_pin = named.bit_count() + bool(begun) < 2
    same_way = set(fitting.spots.get(fitting.orientation, ()) if for_pin else ())
    found = [
        mask
        for mask in fitting.fits
        if mask & named == named and (not begun or mask & ~named & begun)
    ]
    found.sort(key=lambda mask: (mask not in same_way, not marked(mask) & (named | begun)))
    return [_choice(mask, by_pin=mask in same_way) for mask in found[:MOST_CHOICES]]


def _choice(mask: int, *, by_pin: bool) -> app_commands.Choice[str]:
    value = marked(mask) if by_pin else mask
    return app_commands.Choice(name=squares.label(value, mask), value=squares.spell(value))
