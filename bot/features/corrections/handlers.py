"""/patchwork-admin correct: voiding or reversing a result."""

from discord import app_commands

from bot.features.corrections.controls import ConfirmCorrection
from bot.features.corrections.service import Corrections
from bot.front.context import Context
from bot.front.interactions.refusals import BlankText
from bot.front.pages import result
from bot.front.pages.components import confirmation
from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Page
from bot.front.routing import admin, choices, command, on
from bot.game.model.outcome import Correction, Remedy
from bot.game.words import names
from locales import N_, tr, trc

_IN_A_TOURNAMENT = N_(
    "Its event's standings follow too, and so can the champion, unless the match was a walkover or "
    "set by an organiser. A match left with no result scores nothing, or in a knockout goes to the "
    "higher seed."
)


@command(admin, "correct", N_("Void a game, or reverse its result"))
@app_commands.describe(
    game=N_("Its number, from its heading or from a player's past games"),
    action=N_("You are asked to confirm"),
    reason=N_("Both players are told it"),
)
@app_commands.choices(
    action=choices(
        {Remedy.VOID: N_("Void: nobody wins"), Remedy.REVERSE: N_("Reverse: the other player wins")}
    )
)
async def correct(
    ctx: Context,
    game: app_commands.Range[int, 1],
    action: str,
    reason: app_commands.Range[str, 1, 200],
) -> None:
    ctx.require_admin()
    correction = Correction(Remedy(action), " ".join(reason.split()))
    if not typed_text(correction.reason):
        raise BlankText
    found = await ctx.services.of(Corrections).propose(ctx.intent(game), correction)
    if correction.remedy is Remedy.VOID:
        question = tr("**Void it?** It will count for nothing. That can't be undone.")
        agree = trc("control", "Yes, void it")
    else:
        loser = names.player(found, int(not found.winner))
        question = tr("**Reverse it?** {who} will be the winner.", who=loser)
        agree = trc("control", "Yes, reverse it")
    await ctx.reply(
        Page(
            names.heading(found),
            result.verdict(found),
            question,
            tr("Reason: {reason}", reason=typed_text(correction.reason)),
            tr("Ratings and totals follow, and both players are told."),
            tr(_IN_A_TOURNAMENT) if found.in_tournament else None,
            confirmation(agree, ConfirmCorrection(ctx.interaction.id)),
        )
    )


@on(ConfirmCorrection)
async def confirmed(ctx: Context, click: ConfirmCorrection) -> None:
    ctx.require_admin()
    change = await ctx.services.of(Corrections).confirm(ctx.intent(), click.proposal)
    ctx.app.deliver(change)
    rated = change.old and change.old.outcome and change.old.outcome.rated
    consequences = [await feature.after_correction(change.game) for feature in ctx.app.features]
    done = tr("Game {number} is corrected.", number=change.game.id)
    recount = tr("The ratings follow within a minute.") if rated else None
    await ctx.reply(Page(done, result.verdict(change.game), *consequences, recount))
