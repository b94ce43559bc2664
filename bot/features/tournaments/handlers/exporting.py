"""Sending an organiser a tournament's standings and records."""

from bot.features.tournaments.pages import exports
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service.organisers import Organisers
from bot.front.context import Context
from bot.front.pages.drawing import VIEWS
from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Attachment
from locales import tr

_LARGEST_FILE = 4_000_000  # bytes; `patchwork replay` reads it, and Discord takes it
_NAMES_WITHIN = 30.0


async def send_export(ctx: Context, tournament: Tournament) -> None:
    ctx.spend(10)
    users = [each.user_id for each in tournament.entrants if each.user_id]
    parts = [bytearray()]
    async with ctx.working():
        spellings = await ctx.app.display_names.spellings(tournament.server, users, _NAMES_WITHIN)
        table = await VIEWS.draw(lambda: exports.standings(tournament, spellings))
        workbook = await VIEWS.draw(lambda: exports.workbook(tournament, spellings))
        async for match, game in ctx.services.of(Organisers).games(tournament):
            if len(parts[-1]) > _LARGEST_FILE:
                parts.append(bytearray())
            parts[-1] += exports.record(tournament, match, game)
    files = [
        Attachment(f"event-{tournament.id}-games{f'-{number}' * (number > 1)}.txt", bytes(part))
        for number, part in enumerate(parts, 1)
        if part
    ]
    news = tr(
        "The standings of **{event}**, and its games' records.", event=typed_text(tournament.title)
    )
    as_csv = Attachment(f"event-{tournament.id}-standings.csv", table)
    as_workbook = Attachment(f"event-{tournament.id}-standings.xlsx", workbook)
    await ctx.tell(news, as_csv, *files[:1], as_workbook)
    for file in files[1:]:
        await ctx.tell(tr("More of its games' records."), file)
