"""What /buy and /place suggest while they are typed."""

import re
from contextlib import suppress

import discord
from discord import app_commands

from bot.front.app import app_of
from bot.front.features.playing import buy, place
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.refusals import Refusal, Unavailable
from bot.words import spoken
from engine.ghost import marked
from engine.squares import names, spell

_CHOICES = 25


async def _live_game(interaction: discord.Interaction) -> Game | None:
    app = app_of(interaction)
    intent = Intent(interaction.user.id, interaction.guild_id or 0, interaction.channel_id or 0)
    with suppress(Refusal, Unavailable):
        # Typing is cheap and comes letter by letter, so it costs a fraction of an action.
        if app.floods.admit(intent.user, intent.server, 0.25):
            game = await app.services.games.find(intent)
            return game if game.live and not game.history.damaged else None
    return None


@buy.autocomplete("patch")
async def offered(interaction: discord.Interaction, _: str) -> list[app_commands.Choice[int]]:
    game = await _live_game(interaction)
    if game is None:
        return []
    choices, in_words = [], await app_of(interaction).services.members.text_mode(game)
    for slot, patch in enumerate(game.position.offer, 1):
        parts = [spoken.outline(patch.shape, in_words), spoken.price(patch)]
        if why_not := spoken.obstacle(game.position, patch):
            parts.append(why_not)
        choices.append(app_commands.Choice(name=f"{slot}: {' · '.join(parts)}"[:100], value=slot))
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
    words = re.findall(r"[a-z][0-9]?|[0-9]", re.sub(r"(?<=[a-zA-Z]) (?=\d)", "", typed).lower())
    same_way = set(fitting.spots.get(fitting.orientation, ())) if len(words) < 2 else set()
    choices = []
    for mask in sorted(fitting.fits, key=lambda mask: mask not in same_way):
        held = spell(marked(mask))
        if mask in same_way and all(word in held for word in words):
            label = f"{held} (covers {spell(mask)})" if fitting.patch.id else held
            choices.append(app_commands.Choice(name=label, value=held))
        elif mask not in same_way and all(any(w in n for n in names(mask)) for w in words):
            choices.append(app_commands.Choice(name=spell(mask), value=spell(mask)))
        if len(choices) == _CHOICES:
            break
    return choices
