"""Taking a turn: /buy, /place, /pass and /board, and the same by controls."""

import re
from contextlib import suppress

import discord
from discord import app_commands

from bot.front import controls
from bot.front.exchange import Exchange
from bot.front.routing import command, on
from bot.sessions.game import Game
from bot.sessions.refusals import Refusal
from bot.store.errors import Unavailable
from bot.words import spoken
from engine.ghost import marked
from engine.squares import names, spell

_CHOICES = 25


@command(None, "buy", "Choose one of the three patches on offer, and preview it on your quilt")
@app_commands.describe(patch="1, 2 or 3")
async def buy(ask: Exchange, patch: app_commands.Range[int, 1, 3]) -> None:
    await ask.show(await ask.club.turns.choose(ask.intent(), patch))


@command(None, "place", "Sew the previewed patch, or your leather, onto your quilt")
@app_commands.describe(at="Where its pin goes (c4), or every square to cover (a1 b1 b2)")
async def place(ask: Exchange, at: app_commands.Range[str, 1, 200] | None = None) -> None:
    await ask.show(await ask.club.turns.place(ask.intent(), at))


@command(None, "pass", "Move just ahead of your opponent and take a button for each space")
async def advance(ask: Exchange) -> None:
    await ask.show(await ask.club.turns.advance(ask.intent()))


@command(None, "board", "Post this channel's game again, at the bottom")
async def board(ask: Exchange) -> None:
    ask.spend(4)
    await ask.show(await ask.club.ledger.find(ask.intent(), or_latest=True), repost=True)


@on(controls.Repost)
async def board_control(ask: Exchange, click: controls.Repost) -> None:
    ask.spend(4)
    await ask.show(await ask.club.ledger.find(ask.intent(click.game)), repost=True)


@on(controls.Buy)
async def buy_control(ask: Exchange, click: controls.Buy) -> None:
    await ask.show(await ask.club.turns.choose(ask.intent(click.game, click.step), click.slot))


@on(controls.Fit)
async def fit(ask: Exchange, click: controls.Fit) -> None:
    intent = ask.intent(click.game, click.step)
    await ask.show(await ask.club.turns.adjust(intent, click.patch, click.how.word, click.value))


@on(controls.Sew)
async def sew(ask: Exchange, click: controls.Sew) -> None:
    await ask.show(
        await ask.club.turns.confirm(ask.intent(click.game, click.step), click.patch, click.ghost)
    )


@on(controls.Back)
async def back(ask: Exchange, click: controls.Back) -> None:
    await ask.show(await ask.club.turns.cancel(ask.intent(click.game, click.step)))


@on(controls.Pass)
async def pass_control(ask: Exchange, click: controls.Pass) -> None:
    await ask.show(await ask.club.turns.advance(ask.intent(click.game, click.step)))


async def _live_game(ask: Exchange) -> Game | None:
    with suppress(Refusal, Unavailable):
        # Typing is cheap and comes letter by letter, so it costs a fraction of an action.
        if ask.stage.floods.admit(ask.user, ask.guild, 0.25):
            game = await ask.club.ledger.find(ask.intent())
            return game if game.live else None
    return None


@buy.autocomplete("patch")
async def offered(interaction: discord.Interaction, _: str) -> list[app_commands.Choice[int]]:
    game = await _live_game(Exchange(interaction))
    if game is None:
        return []
    choices = []
    for slot, patch in enumerate(game.position.offer, 1):
        parts = [spoken.outline(patch.shape, game.row.text_mode), spoken.price(patch)]
        if why_not := spoken.obstacle(game.position, patch):
            parts.append(why_not)
        choices.append(app_commands.Choice(name=f"{slot}: {' · '.join(parts)}"[:100], value=slot))
    return choices


@place.autocomplete("at")
async def legal_squares(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Squares for the ghost as it is turned now, then whole placements in other orientations."""
    game = await _live_game(Exchange(interaction))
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
