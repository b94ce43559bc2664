"""A live game's message. It shows the table, and turns into the preview while a patch is held.

A chat grows upwards. So all that comes and goes stands above the picture, and moves no control.
"""

from collections.abc import Callable
from functools import partial

import renderers
from bot.front.pages import controls, questions
from bot.front.pages.components import PRIMARY, Item, action_row, button, menu, option
from bot.front.pages.control import Control
from bot.front.pages.controls import AsideView
from bot.front.pages.decorations import Decorations
from bot.front.pages.page import Page
from bot.front.pages.placing import Placing
from bot.game.model.game import Game
from bot.game.model.pace import Alarm, Pace
from bot.game.model.playable_time import Now
from bot.game.model.posts import Post
from bot.game.services.refusals import GameDamaged
from bot.game.words import names, spoken, story
from bot.game.words.text_mode import in_words, text_mode
from engine.fitting import Fitting
from engine.moves import Pass
from engine.position import Position
from locales import tr, trc
from renderers.words import price

MOST_CONTROLS = 11
_MOST_ANSWERS = 4  # to a request and to a late player, which leave no room for Next game


def page(game: Game, now: Now, quoted_back: bool, post: Post, added: Decorations) -> Page:
    """Lay out a table. Its players decide whether it is in text mode, not whoever has acted."""
    with text_mode(quoted_back):
        return _page(game, now, post, added)


def _page(game: Game, now: Now, post: Post, added: Decorations) -> Page:
    page = Page(names.heading(game), added.subtitle)
    if game.history.damaged:
        return page.extend(damaged(game))
    waits = game.clock.paused or post.seat not in (None, game.position.mover)
    fitting = None if waits else game.fitting
    answers = questions.answers(game, post.seat)
    page.add(added.notice)
    page.add(story.news(game, questions.undone_from(game)))
    if fitting is None and (reason := story.why_again(game.history)):
        page.add(f"-# {reason}")
    page.add(*questions.lines(game), action_row(*answers) if answers else None)
    if fitting is None:
        page.add(action_row(added.way_in) if added.way_in and not answers else None)
        page.add(picture(game))
        page.add(_waiting(game, now) if waits else _turn(game, now))
        page.add(described(game))
        page.extend(_no_choices(game, post) if waits or game.computer_to_move else _choices(game))
        page.add(_views(game, added.leads_on and len(answers) < _MOST_ANSWERS))
    else:
        shared = post.seat is None and not game.level
        _add_preview(page, game, fitting, now, MOST_CONTROLS - len(answers), shared)
    return page


def damaged(game: Game) -> list[str | Item]:
    """Return all that there is to say and to do about a game that can't be read."""
    return [GameDamaged(game=game.id).worded(escape=str), action_row(abort_button(game))]


def picture(game: Game) -> renderers.Picture:
    """Draw a game as it stands, with a pin on each patch that the table's news tells of."""
    known = game.history.sewn_before(game.history.news_from)
    return renderers.overview(game.position, game.terms.theme, known=known)


def described(game: Game) -> str | None:
    return spoken.table(game.position, names.players(game)) if in_words() else None


def _turn(game: Game, now: Now) -> str:
    seat = game.position.mover
    preview = game.turn.preview
    # A mention catches the eye, and the heading has the name for an app that can't show it.
    who = f"{renderers.SEAT_EMOJI[seat]} {names.person(game.seats[seat])}"
    if game.computer_to_move:
        line = tr("**{who} is thinking…**", who=who)
    elif preview is None:
        line = tr("**{who} to move**", who=who)
    elif not preview.patch:
        line = tr("**{who} sews the leather patch**", who=who)
    elif in_words():
        patch = game.position.variant.patch(preview.patch)
        line = tr("**{who} is placing a patch** ({price})", who=who, price=price(patch))
    else:
        line = tr("**{who} is placing a patch**", who=who)
    return _with_clock(line, game, now)


def _waiting(game: Game, now: Now) -> str:
    """For a table at which no move can be made. An app may know no stranger's mention."""
    who = names.player(game, game.position.mover)
    if game.clock.paused:
        return _with_clock(tr("**⏸️ Paused**, with {who} to move", who=who), game, now)
    if game.computer_to_move:
        return tr("**{who} is thinking…**", who=who)
    return _with_clock(tr("**{who} to move**", who=who), game, now)


def _with_clock(line: str, game: Game, now: Now) -> str:
    clock = game.clock
    mover = game.position.mover
    deadline = clock.running(now).deadline
    times = [
        f"{renderers.SEAT_EMOJI[seat]} {names.time_left(left, game.terms.pace)}"
        for seat, left in enumerate(clock.banks_at(now) or ())
    ]
    if clock.paused:
        when = names.when(clock.date_of(Alarm.CLOSE))
        if clock.will_resume:
            state = tr("It resumes by itself {when}.", when=when)
        else:
            state = tr("Unless it is resumed, it ends unrated {when}.", when=when)
    elif deadline is None:
        return line
    elif clock.stalled:
        state = tr("⏸️ The deadline waits: I can't warn {who} now.", who=names.player(game, mover))
    elif game.late:
        state = tr("⌛ Time is up.")
    elif clock.pace is Pace.ARRIVAL:
        state = tr("⏳ Called off {when} without a tap.", when=names.when(deadline))
        times = []
    elif times:
        state = tr("⏳ runs out {when}", when=names.when(deadline))
    else:
        state = tr("⏳ Time runs out {when}.", when=names.when(deadline))
    return f"{line}\n-# {' · '.join([*times, state])}"


def buy_buttons(position: Position, target: Callable[[int], Control]) -> list[Item]:
    """One for each patch on offer, all about as wide, so that the row never wraps on a phone."""
    buttons = []
    for slot, patch in enumerate(position.offer, 1):
        why_not = spoken.obstacle(position, patch)
        if why_not is None:
            # Translators: three share a row with Pass. If the word is too long, use a sign.
            short = trc("control", "Buy {slot}", slot=slot)
            label = trc("text mode", "Buy {slot}", slot=slot) if in_words() else short
            buttons.append(button(label, target(slot), PRIMARY))
        else:
            told = tr("Patch {slot}: {reason}", slot=slot, reason=why_not)
            buttons.append(
                button(told if in_words() else f"🚫 {slot}", target(slot), enabled=False)
            )
    return buttons


def pass_label(position: Position) -> str:
    return trc("control", "Pass +{buttons}", buttons=story.gain(position.step(Pass())[1]))


def _choices(game: Game) -> list[str | Item]:
    position = game.position
    step = game.turn.step
    choices = buy_buttons(position, partial(controls.Buy, game.id, step))
    choices.append(button(pass_label(position), controls.Pass(game.id, step)))
    return [f"-# {story.foretold(position, Pass())}", action_row(*choices)]


def _no_choices(game: Game, post: Post) -> list[str | Item]:
    """It holds the place of the player's choices, so that the row below stays where it is."""
    refresh = controls.Refresh(game.id, game.turn.step)
    if game.clock.paused:
        holder = button(trc("control", "Resume"), controls.Pause(game.id, True), PRIMARY)
    elif game.computer_to_move and (game.scope.server is None or not post.place.can_post):
        # A restart may leave the bot with no way to show the move, until someone taps.
        holder = button(trc("control", "Refresh"), refresh)
    elif game.computer_to_move:
        holder = button(trc("control", "Thinking…"), refresh, enabled=False)
    else:
        holder = button(trc("control", "Waiting…"), refresh, enabled=False)
    return ["-# " + tr("Meanwhile, Try lets you plan ahead."), action_row(holder)]


def _views(game: Game, leads_on: bool) -> Item:
    views = [button(trc("control", "Try"), controls.Try(game.id))]
    if game.level and not game.is_daily:
        undo = controls.Undo(game.id, game.turn.step)
        views.append(hint_button(game))
        views.append(button(trc("control", "Undo"), undo, enabled=game.can_undo(game.origin.seat)))
    else:
        views.append(button(trc("control", "Log"), controls.Log(game.id, 0)))
    views.append(more_button(game))
    return action_row(*views, *([next_game_button(game)] if leads_on else []))


def hint_button(game: Game) -> Item:
    return button(
        trc("control", "Hint"), controls.ShowHint(game.id), enabled=game.mover is not None
    )


def more_button(game: Game) -> Item:
    return button(trc("control", "More"), controls.More(game.id))


def abort_button(game: Game) -> Item:
    return button(trc("control", "Abort"), controls.Abort(game.id))


def views_while_waiting(game: Game, *, playing: bool = True) -> Item:
    """For someone who has tapped one of the mover's controls, which may fill the table."""
    plan = [button(trc("control", "Try"), controls.Try(game.id))] if playing else []
    log = button(trc("control", "Log"), controls.Log(game.id, 0))
    return action_row(*plan, log, more_button(game))


def _asides(game: Game) -> Item:
    """One menu for what the waiting player needs, where the mover's pad leaves no room."""
    labels = {
        AsideView.TRY: trc("control", "Try"),
        AsideView.LOG: trc("control", "Log"),
        AsideView.MORE: trc("control", "More"),
    }
    options = (option(label, view) for view, label in labels.items())
    return menu(" · ".join(labels.values()), controls.Aside(game.id, AsideView.TRY), options)


def _add_preview(
    page: Page, game: Game, fitting: Fitting, now: Now, room: int, shared: bool
) -> None:
    """`room` is how many controls it may have. On a `shared` table, the opponent looks on."""
    assert game.turn.preview is not None
    patch = fitting.patch
    step = game.turn.step
    target = partial(controls.Fit, game.id, step, patch.id)
    placing = Placing(fitting, game.turn.preview.pad, target)
    sew = placing.done_button(controls.Sew(game.id, step, patch.id, fitting.ghost))
    others = [button(trc("control", "Back"), controls.Back(game.id, step))] if patch.id else []
    rows = placing.rows(sew, *others)
    spare = room - _count(rows)
    # A patch can be put back, which brings More in sight. Leather can't, so it must leave room.
    if room < MOST_CONTROLS and spare < (0 if patch.id else 1):
        rows = placing.short_rows(sew, *others)
        spare = room - _count(rows)
    if spare > 0 and shared and room == MOST_CONTROLS:
        page.add(_asides(game))
    elif spare > 0:
        rows[-1]["components"].append(more_button(game))
    page.add(placing.picture(game.terms.theme), _turn(game, now))
    if patch.id:
        page.add(f"-# {story.foretold(game.position, fitting.move_to(fitting.fits[0]))}")
    page.add(placing.status(), described(game), *rows)


def _count(rows: list[Item]) -> int:
    return sum(len(row["components"]) for row in rows)


def next_game_button(game: Game) -> Item:
    return button(trc("control", "Next game"), controls.NextGame(game.id))
