"""The page's own words. It fills in what stands in braces."""

from locales import tr, trc
from renderers.words import seat_name


def phrases() -> dict[str, str]:
    return _labels() | _guidance() | _for_study() | _for_screen_readers() | _times()


def _labels() -> dict[str, str]:
    """By the names of their controls."""
    return {
        "rotate": tr("Rotate"),
        "flip": tr("Flip"),
        # Translators: on the touch board, under a sign. It has room for about nine letters.
        "suggest": trc("control", "Suggest"),
        "sew": trc("control", "Sew"),
        "pass": trc("control", "Pass"),
        "confirm-pass": trc("control", "Yes, pass"),
        "lay": trc("control", "Add to plan"),
        "put-back": trc("control", "Put back"),
        "clear": trc("control", "Clear my plan"),
        "more": trc("control", "More"),
        "close": trc("control", "Close"),
        "log": trc("control", "Log"),
        "hint": trc("control", "Hint"),
        "undo": trc("control", "Undo"),
        "pause": trc("control", "Pause"),
        "resume": trc("control", "Resume"),
        "abort": trc("control", "Abort"),
        "ask-resign": trc("control", "Resign"),
        "allow": trc("control", "Allow"),
        "refuse": trc("control", "Refuse"),
        "claim": trc("control", "Claim win"),
        "give-time": trc("control", "Give more time"),
        "rematch": trc("control", "Rematch"),
        "next": trc("control", "Next game"),
        "rivalry": trc("control", "Rivalry"),
        "standings": trc("control", "Standings"),
        "games": trc("control", "All games"),
        "help": trc("control", "Help"),
        "table": trc("control", "Back to Discord"),
        "sign-out": trc("control", "Sign out"),
    }


def _guidance() -> dict[str, str]:
    return {
        "yourTurn": tr("Your turn"),
        "dragOrPass": tr("Your turn: drag a patch onto your quilt, or pass."),
        "mustPass": tr("Your turn: you can buy nothing, so pass."),
        "placeLeather": tr("You have won leather: tap a free square."),
        "placeIt": tr("Drag it onto your quilt, or tap a square."),
        "turnIt": tr("Tap the patch to turn it."),
        "overlaps": tr("It overlaps. Move it, or tap it to turn it."),
        "winsTile": tr("It wins the 7×7 tile!"),
        "planAhead": tr("Meanwhile, drag any patch to plan ahead."),
        "onlyPlan": tr("Only a plan, which nobody else sees."),
        "notOnOffer": tr("It is not on offer yet."),
        "planFull": tr("Your plan is full. Drag a patch off your quilt first."),
        "sending": tr("Sending…"),
        "thinking": tr("Thinking…"),
        "connecting": tr("Connecting…"),
        "offline": tr("No connection. I keep trying."),
        "ticking": tr("No connection. I keep trying, and the clock keeps running."),
        "unsent": tr("No connection, so your move may not be made yet. I keep trying."),
        "nothingSent": tr("There is no connection just now, so nothing was sent."),
        "watching": tr("You are watching. Your game? In Discord, tap More, then Open board."),
        "coming": tr("Coming next"),
        "howTo": tr(
            "Drag one of the three patches onto your quilt, or tap it and then a square. Tap it "
            "again to turn it. Nothing counts until you tap Sew.\n"
            "Under a patch stand its cost in buttons, its time and its income. Whoever is behind "
            "on the track moves. Green spaces pay your income, and brown ones give a leather "
            "patch. A pass takes you just past your opponent, for a button a space.\n"
            "At the end, each button is 1 point, and each empty square −2.\n"
            "To plan, drag any coming patch onto your quilt, on anyone's turn.\n"
            "Keys: 1, 2 and 3 take a patch, the arrows move it, R rotates, F flips, N suggests, "
            "P passes, S sews, and Esc puts it back."
        ),
    }


def _for_study() -> dict[str, str]:
    return {
        "analyse": trc("control", "Analyse"),
        "back": trc("earlier move", "Back"),
        "forward": trc("control", "Next"),
        # Translators: on the touch board, under a sign. It has room for about nine letters.
        "solve": trc("control", "Solve"),
        # Translators: the same, for the solution of a puzzle.
        "reveal": trc("control", "Solution"),
        "try-again": trc("control", "Try it again"),
        "next-mistake": trc("control", "Next mistake"),
        "to-game": trc("control", "Back to the game"),
        "lesson": trc("control", "Lesson"),
        "play-on": trc("control", "Play from here"),
        "link": trc("control", "Copy link"),
        "prune": trc("control", "Delete my branches"),
        # Translators: over the three best moves, whose figures are the lead to expect at the end.
        "bestMoves": tr("Final lead"),
        "branch": tr("My branch {number}", number="{number}"),
        "copied": tr(
            "The link to this position is copied. A private game opens only for its players."
        ),
        "copyIt": tr("Copy this link to the position. A private game opens only for its players."),
        "howToStudy": tr(
            "Slide along the chart to go through the game. It leans towards whoever can expect to "
            "win, and its dots are mistakes.\n"
            "A, B and C are the best moves, each with the lead that the mover can then expect at "
            "the end. Tap one to pick it up. A question mark is the move that lost points.\n"
            "Drag any patch on offer, for either side, to begin a branch. This browser keeps your "
            "branches.\n"
            "Solve hides the best moves, so that you can mend a mistake yourself.\n"
            "Keys: the left and right arrows step through the moves."
        ),
    }


def _for_screen_readers() -> dict[str, str]:
    return {
        "seat0": seat_name(0),
        "seat1": seat_name(1),
        "yourQuilt": tr("Your quilt"),
        "quiltOf": tr("The quilt of {who}", who="{who}"),
        "offer": tr("On offer"),
        "patch": tr("Patch {number}: {patch}.", number="{number}", patch="{patch}"),
        "free": tr("{square}, free", square="{square}"),
        "covered": tr("{square}, covered", square="{square}"),
        "planned": tr("{square}, planned", square="{square}"),
        "held": tr("It is held over {squares}.", squares="{squares}"),
    }


def _times() -> dict[str, str]:
    return {
        "days": tr("{days} d {hours} h", days="{days}", hours="{hours}"),
        "hours": tr("{hours} h {minutes} min", hours="{hours}", minutes="{minutes}"),
    }
