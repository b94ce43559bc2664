"""The forms with which an organiser gives more time, removes a player and sets a result."""

from collections import Counter

from bot.features.tournaments import controls, words
from bot.features.tournaments.pages import kept
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.words import HINTS
from bot.front.pages.components import Item, Pick
from bot.front.pages.forms import choice_field, form, pick_field, text_field
from bot.front.posting.display_names import Spellings
from bot.game.words import names, typed
from locales import tr, trc


def _player_field(
    players: Spellings | None, chosen: int, note: str, *, required: bool = True
) -> Item:
    """A menu of just these players, or without them Discord's own, which can be searched."""
    label = trc("field", "Player")
    if not players:
        default = filter(None, [chosen])
        return pick_field(label, "player", Pick.PERSON, default, required=required, note=note)
    uses = Counter(name for name, _ in players.values())
    options = {
        str(user): name if uses[name] == 1 else f"{name} ({username})"
        for user, (name, username) in sorted(players.items(), key=lambda e: e[1][0].casefold())
    }
    everyone = {} if required else {"0": trc("players", "Everyone")}
    return choice_field(
        label, "player", everyone | options, str(chosen), note=note if required else None
    )


def extension(tournament: Tournament, players: Spellings | None, user: int, time: str) -> Item:
    usual = typed.span("10 minutes" if tournament.plan.terms.pace.quick else "1 day").found[0].label
    length = text_field(
        trc("field", "How much more time"),
        "time",
        time[: kept.LONGEST_TIME] or usual,
        longest=kept.LONGEST_TIME,
        note=tr(HINTS["time"]),
    )
    target = controls.ExtensionChosen(tournament.id)
    if tournament.signing_up:
        return form(trc("control", "Postpone"), target, length)
    player = _player_field(players, user, tr(HINTS["extended"]), required=False)
    return form(trc("control", "Give more time"), target, length, player)


def removal(tournament: Tournament, players: Spellings | None) -> Item:
    player = _player_field(players, 0, tr(HINTS["removed"]))
    return form(trc("control", "Remove a player"), controls.RemovalChosen(tournament.id), player)


def ruling(tournament: Tournament, players: Spellings | None, filled: controls.AskRuling) -> Item:
    results = names.translated(words.RULINGS)
    if tournament.is_knockout:
        del results["draw"]
    chosen = filled.ruling.name.lower()
    round_ = text_field(
        trc("field", "Round"),
        "round",
        str(filled.round or ""),
        longest=3,
        required=False,
        note=tr(HINTS["round"]),
    )
    return form(
        trc("control", "Set a result"),
        controls.RulingChosen(tournament.id),
        _player_field(players, filled.user, tr(HINTS["ruled"])),
        choice_field(trc("field", "Result"), "result", results, chosen, note=tr(HINTS["result"])),
        *[round_] * (tournament.round > 1),
    )
