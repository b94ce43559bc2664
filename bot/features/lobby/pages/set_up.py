"""The form that sets a server up, its answers, and the lobby's line on the admins' panel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.admin import words
from bot.features.admin.pages.forms import SettingsForm
from bot.features.admin.pages.panel import manage_button
from bot.features.lobby.controls import FinishSetUp, ReviseSetUp, SubmitSetUp
from bot.front.pages.components import PLAIN, PRIMARY, Item, Pick, action_row, button, link_button
from bot.front.pages.controls import ListEvents, SetUp
from bot.front.pages.forms import choice_field, form, pick_field
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page
from bot.game.model.settings import ServerSettings
from bot.game.words import names
from locales import tr, trc

SETTINGS = "daily_time", "language"  # those that are asked for just as on the admins' panel


def questions(
    fields: SettingsForm, settings: ServerSettings, channel: int | None, *, daily: bool
) -> Item:
    if settings.channels:
        note = tr("For the lobby. It is added to the channels where games may start")
    else:
        note = tr("For the lobby. Games can still start in any channel")
    chosen = filter(None, [channel])
    return form(
        tr("Set up Patchwork"),
        SubmitSetUp(fields.fingerprint(settings)),
        pick_field(
            tr("Games channel"), "channel", Pick.TEXT_CHANNEL, chosen, required=True, note=note
        ),
        choice_field(
            tr("Daily post"),
            "daily",
            {"on": names.switch(True), "off": names.switch(False)},
            "on" if daily else "off",
            note=tr("Yesterday's top ten in the daily deal, if anyone here played it"),
        ),
        *fields.items(settings),
    )


def _revise_button(answers: FinishSetUp, *, urged: bool = False) -> Item:
    target = ReviseSetUp(answers.channel, answers.daily)
    return button(trc("control", "Change answers"), target, PRIMARY if urged else PLAIN)


def _retry_button(answers: FinishSetUp) -> Item:
    return button(trc("control", "Try again"), answers, PRIMARY)


def to_revise(answers: FinishSetUp, problems: Sequence[str]) -> Page:
    kept = tr("The lobby is not posted yet. I have kept your other answers.")
    return Page(*problems, kept, action_row(_revise_button(answers, urged=True)))


def no_channel(answers: FinishSetUp) -> Page:
    return to_revise(answers, [tr("⚠️ That channel no longer exists. Pick another.")])


def to_mend(answers: FinishSetUp, lacking: Sequence[str], *, can_do_without: bool) -> Page:
    page = Page(tr("### I need more permissions in {channel}", channel=f"<#{answers.channel}>"))
    page.extend(f"❌ **{tr(name)}**" for name in lacking)
    page.add(
        tr(
            "Open that channel's settings, then **Permissions**. Add me, allow these, and tap "
            "**Try again**. I have kept your answers."
        )
    )
    page.add(action_row(_retry_button(answers), _revise_button(answers)))
    if can_do_without:
        without = replace(answers, needs_threads=False)
        page.add(tr("-# Without threads, games that run at once have to share the channel."))
        page.add(action_row(button(trc("control", "Go on without threads"), without)))
    return page


def not_posted(answers: FinishSetUp) -> Page:
    text = tr(
        "⚠️ Discord didn't take the lobby in {channel}. I have kept your answers.",
        channel=f"<#{answers.channel}>",
    )
    return Page(text, action_row(_retry_button(answers), _revise_button(answers)))


def done(channel: int, link: str, settings: ServerSettings, now: float) -> Page:
    page = Page(tr("### ✅ The lobby is in {channel}", channel=f"<#{channel}>"))
    page.add(
        tr(
            "📌 **Pin it**, so that everyone finds it: open it, hold or right-click it, and choose "
            "**Pin Message**. It keeps itself up to date."
        )
    )
    if (at := settings.next_ranking(now)) is None:
        daily = tr("Daily post: **off**")
    else:
        daily = tr(
            "Daily post: in {channel} at **{time}**, if anyone played the day before",
            channel=f"<#{settings.daily_channel}>",
            time=names.when(at, "t"),
        )
    facts = words.setting("channels", settings.channels), daily
    page.extend(f"- {fact}" for fact in (*facts, words.setting("language", settings.language)))
    return page.add(
        action_row(link_button(trc("control", "Open lobby"), link), manage_button()),
        action_row(button(tr("Leagues and tournaments"), ListEvents())),
    )


def no_lobby() -> Listing:
    return Listing(tr("📌 There is no lobby."), button(trc("control", "Set up"), SetUp(), PRIMARY))


def on_panel(link: str, *, is_hidden: bool) -> Listing:
    if is_hidden:
        text = tr("⚠️ I can't see the [lobby]({link}) to update it.", link=link)
    else:
        text = tr("📌 The lobby is [here]({link}).", link=link)
    return Listing(text, button(trc("control", "Set up"), SetUp()))
