"""Taking a turn: /buy, /place, /pass and /board, and the same by controls."""

import re
from contextlib import suppress

import discord
from discord import app_commands

from bot.front import controls
from bot.front.app import app_of
from bot.front.context import Context
from bot.front.routing import command, on
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.refusals import Refusal, Unavailable
from bot.words import spoken
from engine.ghost import marked
from engine.squares import names, spell

_CHOICES = 25


@command(None, "buy", "Choose one of the three patches on offer, and preview it on your quilt")
@app_commands.describe(patch="1, 2 or 3")
async def buy(ctx: Context, patch: app_commands.Range[int, 1, 3]) -> None:
    await ctx.show(await ctx.services.turns.choose(ctx.intent(), patch))


@command(None, "place", "Sew the previewed patch, or your leather, onto your quilt")
@app_commands.describe(at="Where its pin goes (c4), or every square to cover (a1 b1 b2)")
async def place(ctx: Context, at: app_commands.Range[str, 1, 200] | None = None) -> None:
    await ctx.show(await ctx.services.turns.place(ctx.intent(), at))


@command(None, "pass", "Move just ahead of your opponent and take a button for each space")
async def advance(ctx: Context) -> None:
    await ctx.show(await ctx.services.turns.advance(ctx.intent()))


@command(None, "board", "Post this channel's game again, at the bottom")
async def board(ctx: Context) -> None:
    ctx.spend(4)
    await ctx.show(await ctx.services.posts.repost(ctx.intent()), anew=True)


@on(controls.Repost)
async def board_control(ctx: Context, click: controls.Repost) -> None:
    ctx.spend(4)
    await ctx.show(await ctx.services.posts.repost(ctx.intent(click.game)), anew=True)


@on(controls.Buy)
async def buy_control(ctx: Context, click: controls.Buy) -> None:
    await ctx.show(await ctx.services.turns.choose(ctx.intent(click.game, click.step), click.slot))


@on(controls.Fit)
async def fit(ctx: Context, click: controls.Fit) -> None:
    intent = ctx.intent(click.game, click.step)
    await ctx.show(
        await ctx.services.turns.adjust(intent, click.patch, click.how.word, click.value)
    )


@on(controls.Sew)
async def sew(ctx: Context, click: controls.Sew) -> None:
    await ctx.show(
        await ctx.services.turns.sew(ctx.intent(click.game, click.step), click.patch, click.ghost)
    )


@on(controls.Back)
async def back(ctx: Context, click: controls.Back) -> None:
    await ctx.show(await ctx.services.turns.cancel(ctx.intent(click.game, click.step)))


@on(controls.Pass)
async def pass_control(ctx: Context, click: controls.Pass) -> None:
    await ctx.show(await ctx.services.turns.advance(ctx.intent(click.game, click.step)))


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
