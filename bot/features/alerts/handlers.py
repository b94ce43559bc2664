"""Test alerts: a direct message on request, and what came of it."""

from bot.features.alerts import pages, rules
from bot.features.alerts.controls import TryAlerts
from bot.features.alerts.feature import AlertsFeature
from bot.features.alerts.refusals import NotTested
from bot.front.context import Context
from bot.front.routing import on
from bot.game.runtime.platform import Undelivered
from bot.game.words import names


@on(TryAlerts)
async def try_alerts(ctx: Context, _: TryAlerts) -> None:
    ctx.spend(10)
    alerts = ctx.app.feature(AlertsFeature)
    try:
        reach = await alerts.probe(ctx.user, ctx.interaction.id, silent=False)
    except Undelivered:
        raise NotTested from None
    chosen = await ctx.services.members.preferences(ctx.user)
    obstacle = rules.in_discord(reach) or rules.in_settings(chosen, guest=True)
    await ctx.reply(pages.tested(obstacle, alerts.invite, names.when(ctx.services.now(), "T")))
