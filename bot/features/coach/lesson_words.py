"""The coach's sentences about a whole game: why it was won, and what to do next time."""

from bot.features.coach.rules import Lesson, Trend
from bot.game.words import names
from engine.habits import BLIND_TO, Habit
from engine.ledger import Part
from engine.position import Position
from locales import N_, tr, trn

# For a player who is behind in a part, level, or ahead.
_PARTS = {
    Part.INCOME: (N_("Less income"), N_("Same income"), N_("More income")),
    Part.PRICES: (N_("Higher prices"), N_("Same prices"), N_("Lower prices")),
    Part.TIME: (N_("More time spent"), N_("Same time spent"), N_("Less time spent")),
    Part.SQUARES: (N_("Emptier quilt"), N_("Equally full quilt"), N_("Fuller quilt")),
    Part.TILE: (N_("7×7 tile lost"), N_("No 7×7 tile"), N_("7×7 tile won")),
    Part.HANDICAP: (N_("Head start given"), "", N_("Head start")),
}
# The part that decided: for a reader who lost, one who won, and anyone else.
_DECIDED = {
    Part.INCOME: (
        N_("Above all, your patches earned less income than your opponent's."),
        N_("Above all, your patches earned more income."),
        N_("Above all, the patches of {who} earned more income."),
    ),
    Part.PRICES: (
        N_("Above all, you paid more for patches than your opponent."),
        N_("Above all, you paid less for patches."),
        N_("Above all, {who} paid less for patches."),
    ),
    Part.TIME: (
        N_("Above all, your patches took more time, so you earned fewer buttons by passing."),
        N_("Above all, your patches took less time, so you earned more buttons by passing."),
        N_("Above all, {who} spent less time on patches, and so earned more by passing."),
    ),
    Part.SQUARES: (
        N_("Above all, you left more squares empty than your opponent."),
        N_("Above all, your quilt was fuller."),
        N_("Above all, the quilt of {who} was fuller."),
    ),
    Part.TILE: (
        N_("Above all, your opponent won the 7×7 tile."),
        N_("Above all, you won the 7×7 tile."),
        N_("Above all, {who} won the 7×7 tile."),
    ),
}
_CONSOLED = {
    Part.INCOME: N_("In your favour, you earned more income."),
    Part.PRICES: N_("In your favour, you paid less."),
    Part.TIME: N_("In your favour, you earned more by passing."),
    Part.SQUARES: N_("In your favour, your quilt was fuller."),
    Part.TILE: N_("In your favour, you won the 7×7 tile."),
}
_HABITS = {
    Habit.INCOME: (
        N_("ignoring income"),
        N_("A patch with buttons on it pays you at every payday, so buy those early."),
    ),
    Habit.PRICES: (
        N_("overpaying"),
        N_("Each button that you pay is a point. Prefer the patch that gives more for its price."),
    ),
    Habit.TIME: (
        N_("wasting time"),
        N_("A slow patch ⏳ uses up your track, so you get fewer turns. Prefer quick ones."),
    ),
    Habit.SQUARES: (
        N_("covering too little"),
        N_("Each empty square costs you 2 points, so prefer the patch that covers more."),
    ),
    Habit.PASSING: (
        N_("passing too much"),
        N_("Most patches earn more than a pass, so buy when one is worth its price."),
    ),
    Habit.PACKING: (
        N_("packing loosely"),
        N_("Sew each patch snugly against the others, and shut in no small holes."),
    ),
}
_STEADY = 2  # points a game


def why(lesson: Lesson, end: Position, players: tuple[str, str], *, own: bool) -> str:
    """With `own`, the reader is the lesson's player."""
    margin = lesson.margin
    if not margin:
        if end.winner is None:
            return tr("**The game stopped early, with neither side ahead.**")
        return tr("**The scores were level**, and {who} finished first.", who=players[end.winner])
    sign = 1 if margin > 0 else -1
    leader = players[lesson.seat if margin > 0 else 1 - lesson.seat]
    decisive = max(lesson.parts, key=lambda part: sign * lesson.parts[part])
    told = [_outcome(margin, end, leader, own=own)]
    if decisive is Part.HANDICAP:
        told.append(tr("Above all, the head start decided it."))
    else:
        told.append(tr(_DECIDED[decisive][margin > 0 if own else 2], who=leader))
    best = max(_CONSOLED, key=lambda part: lesson.parts.get(part, 0))
    # Praise for the very thing that the habit is about would contradict it.
    contradicts = lesson.habit is not None and BLIND_TO.get(lesson.habit) is best
    if own and margin < 0 < lesson.parts.get(best, 0) and not contradicts:
        told.append(tr(_CONSOLED[best]))
    return " ".join(told)


def _outcome(margin: int, end: Position, leader: str, *, own: bool) -> str:
    if not end.finished:
        return trn(
            "**The game stopped early, with {who} {count} point ahead**, counting income to come.",
            "**The game stopped early, with {who} {count} points ahead**, counting income to come.",
            abs(margin),
            who=leader,
        )
    if not own:
        return trn(
            "**{who} won by {count} point.**",
            "**{who} won by {count} points.**",
            abs(margin),
            who=leader,
        )
    if margin > 0:
        return trn("**You won by {count} point.**", "**You won by {count} points.**", margin)
    return trn("**You lost by {count} point.**", "**You lost by {count} points.**", -margin)


def parts(lesson: Lesson) -> str:
    """In the order of the picture's columns, whose signs this names."""
    return " · ".join(
        f"{tr(_PARTS[part][1 + (points > 0) - (points < 0)])}\xa0{names.signed(points)}"
        for part, points in lesson.parts.items()
    )


def habit_name(habit: Habit) -> str:
    return tr(_HABITS[habit][0])


def to_change(lesson: Lesson) -> str:
    if lesson.example is None:
        return tr("**You made no mistake that I am sure of.**")
    if lesson.habit is None:
        return tr(
            "**No bad habit stands out.** Your costliest slip was move {number}.",
            number=lesson.example + 1,
        )
    name = tr("**Your costliest habit: {habit}.**", habit=habit_name(lesson.habit))
    example = tr("Move {number} shows it best.", number=lesson.example + 1)
    return f"{name} {tr(_HABITS[lesson.habit][1])} {example}"


def habit_of(lesson: Lesson, who: str) -> str | None:
    if lesson.habit is None:
        return None
    return tr("The costliest habit of {who}: **{habit}**.", who=who, habit=habit_name(lesson.habit))


def best_move(lesson: Lesson) -> str | None:
    if lesson.best is None:
        return None
    return tr(
        "⭐ **Move {number} was your best:** a more tempting one was worse.", number=lesson.best + 1
    )


def recurring(found: Trend) -> str:
    named = trn(
        "A habit recurs: **{habit}**, in {named} of your last {count} reviewed game.",
        "A habit recurs: **{habit}**, in {named} of your last {count} reviewed games.",
        found.games,
        habit=habit_name(found.habit),
        named=found.named,
    )
    before, now = round(found.before), round(found.now)
    if abs(now - before) < _STEADY:
        sentence = N_("It stays the same. Points that it costs in a game: {before} → {now}")
    elif now < before:
        sentence = N_("**It is improving.** Points that it costs in a game: {before} → {now}")
    else:
        sentence = N_("**It is getting worse.** Points that it costs in a game: {before} → {now}")
    course = tr(sentence, before=before, now=now)
    return f"{named}\n{course}"
