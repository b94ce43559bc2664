"""The catalogue of refusals. Each names the cause and the way forward.

The constants are in English, and go through `tr` where they are used.
"""

from collections.abc import Callable

from bot.model.daily import closes_at
from bot.model.posts import Place
from bot.model.refusals import Refusal, Why
from bot.words import event_refusals
from bot.words.names import link_to, readable, when
from engine import moves, squares
from engine.causes import Cause
from engine.records import printable
from locales import N_, either, listed, tr, trn

Refused = Refusal | moves.IllegalMove | squares.BadSquare

_MOST_CHANNELS = 10  # that one refusal links to

UNAVAILABLE = N_(
    "I can't reach my database just now, so that didn't go through. Your game is safe. Try again "
    "in a moment; if this lasts, tell whoever hosts the bot."
)
BUSY = N_("I'm too busy just now, so I skipped that. Try again in a few seconds.")
TAP_UNAVAILABLE = N_(
    "I can't reach my database just now, so that tap didn't count. Try again soon."
)
UNEXPECTED = N_(
    "Something went wrong on my side. Every move made so far is saved, and `/board` shows the "
    "game. If it happens again, give whoever hosts the bot this reference: `{reference}`."
)
NOT_SHOWN = N_(
    "That is saved, but Discord wouldn't let me show it. I'll keep trying; so does `/board`."
)
DAILY_NOT_SHOWN = N_(
    "That is saved, but Discord wouldn't let me show it. `/patchwork daily` brings the table back."
)
NOT_MOVED = N_(
    "Discord wouldn't let me post the table again, so it stays where it was. Try again soon."
)
RENEWED = N_("That was for an earlier turn, so nothing changed. The table is now up to date.")
NOT_PERMITTED = N_(
    "That is saved, but I can't show it without: **{names}**. Ask an admin to allow it."
)
COMPILING = N_(
    "The computer is still setting itself up. That takes up to a minute, on a new installation."
)

# A sentence that counts something stands here in the singular, and in `_refusal` with its plural.
CATALOGUE = {
    Why.NO_GAME: N_(
        "There is no game in this channel. Start one with `/patchwork challenge` or "
        "`/patchwork solo`, or find yours with `/patchwork games`."
    ),
    Why.IN_THREADS: N_("The games here are in threads. Go to {channels}."),
    Why.WHICH_GAME: N_(
        "You were just in another game here, so I can't tell which you mean, and nothing changed. "
        "Use the table's controls, or `/board` and then the command again."
    ),
    Why.NO_FINISHED_GAME: N_("No game has ended here yet. `/patchwork history` lists yours."),
    Why.GONE: N_(
        "There is no such game here, or only its players may use it. `/patchwork history` lists "
        "your past ones."
    ),
    Why.LOST: N_(
        "That game or event is gone. There is no such game here any more, so this message no "
        "longer works."
    ),
    Why.NOT_STARTED: N_("That game hasn't started: its challenge must be accepted first."),
    Why.OVER: N_(
        "That game is over. Its result has a button to play again, and `/board` shows it."
    ),
    Why.STILL_PLAYING: N_("That game isn't over. Try again when it has ended."),
    Why.NOT_A_PLAYER: N_(
        "You're not a player in this game. You can watch with `/board`, find your own with "
        "`/patchwork games`, or start one with `/patchwork challenge`."
    ),
    Why.NOT_YOUR_TURN: N_(
        "It's not your turn: {user} is to move. Meanwhile, **Try** or `/patchwork try` lets you "
        "try any patch on your quilt."
    ),
    Why.ALREADY_PLAYED: N_(
        "That turn was already played, so nothing changed. Use the controls on the latest table, "
        "or `/board` to bring it here."
    ),
    Why.NOT_SEEN: N_(
        "That turn was already played, and the next was not on screen yet, so nothing changed. "
        "Look at the table and try again; `/board` brings it here."
    ),
    Why.DAMAGED: N_(
        "Game {number} can't go on, because its stored data can't be read. `/patchwork abort` "
        "ends it, unrated; please tell whoever hosts the bot."
    ),
    Why.NO_SUCH_SLOT: N_(
        "The offer has only {number} now. Choose from those with `/buy`, or `/pass`."
    ),
    Why.NO_PREVIEW: N_(
        "You have no patch in hand. Choose one with `/buy` or a **Buy** button first."
    ),
    Why.PREVIEW_CHANGED: N_(
        "The preview changed just before that tap, so nothing was sewn. Look at it again, then tap."
    ),
    Why.CHANNEL_BUSY: N_(
        "This channel is busy with a game; `/board` shows it. Use another channel, a thread or a "
        "direct message to me, or wait for it to end."
    ),
    Why.NO_ROOM_TO_ACCEPT: N_(
        "This place is busy with another game, and can't have a thread for yours. The challenge "
        "stays open: accept it when that game has ended."
    ),
    Why.NO_THREAD_TO_ACCEPT: N_(
        "This channel is busy with another game, and for a thread I lack: **{names}**. The "
        "challenge stays open: accept it when that game has ended, or ask an admin."
    ),
    Why.NO_ACCESS: N_(
        "Discord won't let me post here, so nothing was started. In a private thread, mention me "
        "to let me in, and try again. Anywhere else, ask an admin to run `/patchwork-admin show`."
    ),
    Why.ALREADY_CHALLENGING: N_(
        "You have made that very challenge here already. `/patchwork games` links to it, and "
        "its **Withdraw** button ends it."
    ),
    Why.TOO_MANY_CHALLENGES: N_(
        "You have as many open challenges as one person may: {number}. Withdraw one first; "
        "`/patchwork games` lists them."
    ),
    Why.TOO_MANY_PRIVATE_GAMES: N_(
        "You have as many games outside servers as one person may: {number}. Finish one first; "
        "`/patchwork games` lists them."
    ),
    Why.NOBODY_HERE: N_(
        "Nobody else would see a challenge here. Make it in a server, or in your chat with a "
        "friend; `/patchwork find` says how, and can find you an opponent."
    ),
    Why.NO_CLOCK_HERE: N_(
        "Here I can't warn a player whose time runs low, so games have no clock. Challenge again "
        "without `clock`, or in a server that has me."
    ),
    Why.NO_RATINGS_HERE: N_(
        "Games here are unrated, though I keep your running score. Challenge again without `rated`."
    ),
    Why.GUEST_MUTED: N_(
        "I'm not in this server, so I can show a game only with your own permissions, and you "
        "lack: **{names}**. Play in a direct message instead, or ask an admin to invite me."
    ),
    Why.QUEUE_OFF: N_(
        "Whoever hosts me has turned the queue off. `/patchwork challenge` and `/patchwork solo` "
        "still work."
    ),
    Why.DIRECT_MESSAGES_CLOSED: N_(
        "Discord won't let me send you a direct message, and the table would come as one, so you "
        "have not joined. You need to be in a server that has me, and to allow direct messages in "
        "its **Privacy Settings**."
    ),
    Why.DIRECT_MESSAGES_DOWN: N_(
        "Discord didn't take my direct message just now, so you have not joined. Try again soon."
    ),
    Why.NOT_FROM_QUEUE: N_("That is only for a game from the queue, in `/patchwork find`."),
    Why.REMATCH_BY_QUEUE: N_(
        "A game from the queue has no rematch. Tap **Play again** under its result, or use "
        "`/patchwork find`."
    ),
    Why.REMATCH_IS_LIVE: N_("Your rematch is under way. [Go to the table]({link})"),
    Why.PAUSED: N_("The game is paused. To go on, tap **Resume** or use `/patchwork pause`."),
    Why.NOT_PAUSED: N_("The game is not paused. `/board` shows it as it stands."),
    Why.BAD_QUIET_HOURS: N_(
        "Nothing changed. Give quiet hours as a start and an end, at most {number} h apart: `23-7` "
        "on a 24-hour clock, or `11pm-7:30am`; or `off`."
    ),
    Why.BAD_TIME_ZONE: N_(
        "Nothing changed. Quiet hours need a `time_zone` that I know: type your country and pick "
        "from the list, or give an offset such as `UTC+2`."
    ),
    Why.NO_QUIET_HOURS: N_(
        "Nothing changed. A time zone is only for quiet hours, so give `quiet_hours` with it."
    ),
    Why.EVERYONE_ROLE: N_(
        "Nothing changed, since I never ping everyone. Make a role that people can choose to have."
    ),
    Why.CHANNELS_DELETED: N_(
        "Games may start only in channels that have since been deleted. Ask an admin to name "
        "another with `/patchwork-admin allow-channel`."
    ),
    Why.ROLE_DELETED: N_(
        "The role that is needed to play here has been deleted. Ask an admin to name another, or "
        "clear it, with `/patchwork-admin set`."
    ),
    Why.WRONG_CHANNEL: N_("Games can't start here. Go to {channels}."),
    Why.NEEDS_ROLE: N_("You need the role {role} to play on this server. Ask an admin for it."),
    Why.TOO_MANY_GAMES: N_(
        "This server allows {games} game at a time for each player. Finish one first; "
        "`/patchwork games` lists yours."
    ),
    Why.RATINGS_OFF: N_("Ratings are off on this server. Challenge again without `rated`."),
    Why.SELF_CHALLENGE: N_("You can't play yourself. To play alone, use `/patchwork solo`."),
    Why.BOT_CHALLENGE: N_("Other bots don't quilt. Challenge a person, or use `/patchwork solo`."),
    Why.NOT_YOUR_CHALLENGE: N_(
        "This challenge is for {user}. Make your own with `/patchwork challenge`."
    ),
    Why.NOT_THE_CHALLENGER: N_(
        "Only the challenger can withdraw a challenge. Left alone, it expires."
    ),
    Why.CHALLENGE_CLOSED: N_(
        "That challenge is no longer open. Make a new one with `/patchwork challenge`."
    ),
    Why.OPPONENT_FORGOTTEN: N_(
        "Your opponent has left Patchwork. Find another with `/patchwork challenge`."
    ),
    Why.TAKEBACKS_OFF: N_(
        "Takebacks were off on this server when the game began, so the move stands."
    ),
    Why.NOTHING_TO_UNDO: N_("You have no move to take back yet. To drop a preview, tap **Back**."),
    Why.ALREADY_ASKED: N_("You have asked that already. It waits on the table for an answer."),
    Why.ANSWER_FIRST: N_("Your opponent has asked something first. Answer that, on the table."),
    Why.JUST_REFUSED: N_("That was just refused. Ask again after the next move."),
    Why.ASK_LATER: N_("You asked a moment ago. Ask again {date}."),
    Why.NO_REQUEST: N_("That request is no longer open. `/board` shows the game as it stands."),
    Why.NOT_YOURS_TO_ANSWER: N_(
        "That is for {user} to decide. A move can still be made meanwhile."
    ),
    Why.NOT_LATE: N_("Nobody is out of time now. `/board` shows the game as it stands."),
    Why.SOLO_ONLY: N_(
        "Hints are for games against the computer. After this one, try `/patchwork review`."
    ),
    Why.NOTHING_TO_REVIEW: N_("That game had no moves. `/patchwork history` lists others."),
    Why.DEAL_IN_PLAY: N_(
        "That deal is still being played between two people, so I keep my view of it to myself. "
        "Ask again when their game has ended."
    ),
    Why.RECORD_TOO_LARGE: N_(
        "That file is larger than {number} kB, and a game's record is about 1 kB. Attach a text "
        "file with just the game."
    ),
    Why.RECORD_UNFETCHED: N_("Discord didn't hand me that file. Attach it again."),
    Why.NO_SUCH_RECORD: N_(
        "With a file, `game` says which of its games to review, and its last is number {number}. "
        "Choose one of those, or leave `game` out."
    ),
    Why.RECORD_GONE: N_(
        "I keep only the last few records that you attached, and no longer have that one. Attach "
        "it again with `/patchwork review record:`."
    ),
    Why.DAILY_UNAIDED: N_(
        "The daily deal is one attempt, with no hints or takebacks. You can leave it, and go on "
        "with `/patchwork daily`; `/patchwork solo` has as many games as you like."
    ),
    Why.DAILY_STILL_OPEN: N_(
        "Others have yet to play that daily deal. Its review and record open when its day "
        "closes, {closing}."
    ),
    Why.DAILY_OR_OTHER: N_(
        "Nothing changed: both the daily deal and another game wait for you here. Tap the "
        "buttons of the one that you mean."
    ),
    Why.DAILY_SHARED: N_("You have just shared that here. `/patchwork daily` shows it elsewhere."),
    Why.DAILY_USED_UP: N_(
        "You have had your attempt at today's deal. The next one opens {closing}; meanwhile, try "
        "`/patchwork solo`."
    ),
    Why.DAILY_NOT_PLAYED: N_("You didn't play that day's deal. `/patchwork daily` has today's."),
    Why.BAD_POST_TIME: N_(
        "Nothing changed. Give a time of day and, unless it is UTC, a city or time zone: `9:00 "
        "Berlin`, `7pm New York` or `18:30 UTC+2`."
    ),
    Why.ENGINE_FAILED: N_("The computer couldn't think just now. Try again in a moment."),
    Why.BOT_NOT_ADDED: N_(
        "This server has my commands, but I am not a member: the app was added without the `bot` "
        "scope. Settings and events need me here, so an admin has to [invite me]({invite})."
    ),
    Why.NOT_AN_ADMIN: N_("That needs the **Manage Server** permission. Ask an admin."),
    Why.CHANNEL_UNLISTED: N_(
        "That channel is not on the list. Games may start anywhere until `allow-channel` names "
        "one, and then only in those named; `show` has the list."
    ),
    Why.TOO_MANY_CHANNELS: N_(
        "The list holds {number} channel at most. Remove one with `disallow-channel` first."
    ),
    Why.MISSING_PERMISSIONS: N_(
        "I need these permissions in this channel first: **{names}**. Ask an admin to allow them, "
        "or play in another channel."
    ),
    Why.UNKNOWN_CONTROL: N_("I don't know that control. `/board` brings up working ones."),
    Why.DOUBLE_TAP: N_("That was a double tap, so it counted once. If you meant both, tap again."),
    Why.FLOOD: N_("That's too fast for me, so I skipped it. Wait a few seconds and try again."),
    Why.LINE_FULL: N_(
        "Too many others are waiting for the same, so the line is full. Try again in a few minutes."
    ),
    **event_refusals.CATALOGUE,
}


def worded(error: Refused, escape: Callable[[str], str]) -> str:
    """`escape` makes what a player typed safe to quote."""
    if isinstance(error, Refusal):
        return "\n".join(filter(None, (escape(error.cause), _refusal(error, escape))))
    if isinstance(error, squares.BadSquare):
        return _bad_square(error, escape)
    return _illegal_move(error)


def cause(said: object, escape: Callable[[str], str]) -> str:
    """What the engine finds wrong with a record. `escape` makes what it quotes safe."""
    if isinstance(said, Cause):
        return tr(said.sentence, **{name: cause(v, escape) for name, v in said.values.items()})
    return listed(said) if isinstance(said, list) else escape(printable(str(said)))


def _refusal(error: Refusal, escape: Callable[[str], str]) -> str:
    number = error.number
    match error.why:
        case Why.NO_SUCH_SLOT if not number:
            return tr("No patches are left to buy. Use `/pass`.")
        case Why.NO_SUCH_SLOT:
            return trn(
                "The offer has only {number} now. Choose from those with `/buy`, or `/pass`.",
                "The offer has only {number} now. Choose from those with `/buy`, or `/pass`.",
                number,
                number=number,
            )
        case Why.TOO_MANY_GAMES:
            return trn(
                "This server allows {games} game at a time for each player. Finish one first; "
                "`/patchwork games` lists yours.",
                "This server allows {games} games at a time for each player. Finish one first; "
                "`/patchwork games` lists yours.",
                number,
                games=number,
            )
        case Why.TOO_MANY_CHANNELS:
            return trn(
                "The list holds {number} channel at most. Remove one with `disallow-channel` "
                "first.",
                "The list holds {number} channels at most. Remove one with `disallow-channel` "
                "first.",
                number,
                number=number,
            )
    return tr(
        CATALOGUE[error.why],
        user=readable(error.who),
        invite=error.invite,
        number=number,
        date=when(number),
        link=link_to(Place(*error.table[:2]), error.table[2]) if error.table else "",
        events=either(f"`{number}` {escape(title)}" for number, title in error.events),
        closing=when(closes_at(number)),
        channels=either(f"<#{channel}>" for channel in error.ids[:_MOST_CHANNELS]),
        role=either(f"<@&{role}>" for role in error.ids),
        names=listed(map(tr, error.names)),
    )


def _bad_square(error: squares.BadSquare, escape: Callable[[str], str]) -> str:
    match error:
        case squares.NotASquare(word=word, last=last):
            return tr(
                "Nothing was sewn: '{word}' is not a square; write a letter and a number, a1 to "
                "{last}. Try `/place at:c4`, or `/place at:a1 b1 b2`.",
                word=escape(word),
                last=last,
            )
        case squares.NoSuchSquare(square=square, last=last):
            return tr(
                "Nothing was sewn: {square} is off the quilt, which runs from a1 to {last}. Try "
                "`/place at:c4`, or `/place at:a1 b1 b2`.",
                square=square,
                last=last,
            )
        case squares.NamedTwice(square=square):
            return tr(
                "Nothing was sewn: {square} is named twice. Try `/place at:c4`, or "
                "`/place at:a1 b1 b2`.",
                square=square,
            )
        case squares.NoSquare(last=last):
            return tr(
                "Nothing was sewn: no square is named; write a letter and a number, a1 to {last}. "
                "Try `/place at:c4`, or `/place at:a1 b1 b2`.",
                last=last,
            )
    return tr("Nothing was sewn. Try `/place at:c4`, or `/place at:a1 b1 b2`.")


def _illegal_move(error: moves.IllegalMove) -> str:
    match error:
        case moves.TooDear(cost=cost, buttons=buttons):
            return trn(
                "That patch is too expensive: it costs {cost} and you have {buttons}, so you are "
                "{count} button short. Choose another, or `/pass`.",
                "That patch is too expensive: it costs {cost} and you have {buttons}, so you are "
                "{count} buttons short. Choose another, or `/pass`.",
                cost - buttons,
                cost=cost,
                buttons=buttons,
            )
        case moves.FitsNowhere():
            return tr("That patch fits nowhere on your quilt. Choose another, or `/pass`.")
        case moves.Overlaps(squares=covered):
            return tr(
                "There it overlaps your quilt at {squares}. Move it, or tap **Next fit** for a "
                "free spot.",
                squares=listed(squares.names(covered)),
            )
        case moves.OffQuilt():
            return tr(
                "There it would stick out over the edge. Pick a square further in, or rotate it."
            )
        case moves.WrongShape(patch=0):
            return tr("Leather covers one square. Name just that one, as in `/place at:c4`.")
        case moves.WrongShape(area=area, given=given) if area != given:
            return trn(
                "You named {count} square, but the patch covers {area}. Name every square that it "
                "covers, or just the one for its pin.",
                "You named {count} squares, but the patch covers {area}. Name every square that it "
                "covers, or just the one for its pin.",
                given,
                area=area,
            )
        case moves.WrongShape():
            return tr(
                "Those squares are not the shape of the patch. Name every square that it covers, "
                "or just the one for its pin."
            )
        case moves.LeatherFirst():
            return tr(
                "Sew your leather patch first: tap **Sew**, or name a free square, as in "
                "`/place at:c4`."
            )
        case moves.NoLeatherOwed():
            return tr(
                "Not now: no leather patch has been won. `/board` shows the game as it stands."
            )
        case moves.NotOnOffer():
            return tr("That patch is not on offer. `/board` shows the game as it stands.")
        case moves.GameOver():
            return tr("Not now: the game is already over. `/board` shows the game as it stands.")
    return tr("The rules don't allow that move. `/board` shows the game as it stands.")
