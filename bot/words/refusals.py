"""The catalogue of refusals. Each names the cause and the way forward."""

from collections.abc import Callable

from bot.model.refusals import Refusal, Why
from bot.words.names import amount, person
from engine import moves
from engine.squares import BadSquare, names

Refused = Refusal | moves.IllegalMove | BadSquare

UNAVAILABLE = (
    "I can't reach my database just now, so that didn't go through. Your game is safe. "
    "Try again in a moment; if this lasts, tell whoever hosts the bot."
)
TAP_UNAVAILABLE = "I can't reach my database just now, so that tap didn't count. Try again soon."
UNEXPECTED = (
    "Something went wrong on my side. Every move made so far is saved, and `/board` shows the "
    "game. If it happens again, give whoever hosts the bot this reference: `{reference}`."
)
NOT_SHOWN = (
    "That is saved, but Discord wouldn't let me show it. I'll keep trying; so does `/board`."
)
NOT_MOVED = (
    "Discord wouldn't let me post the table again, so it stays where it was. Try again soon."
)
NOT_PERMITTED = "That is saved, but I can't show it without: **{names}**. Ask an admin to allow it."

CATALOGUE = {
    Why.NO_GAME: "There is no game in this channel. Start one with `/patchwork challenge` or "
    "`/patchwork solo`, or find yours with `/patchwork games`.",
    Why.IN_THREADS: "The games here are in threads. Go to {channels}.",
    Why.NO_FINISHED_GAME: "No game has ended here yet. `/patchwork history` lists yours.",
    Why.GONE: "This server has no such game. `/patchwork history` lists your past ones.",
    Why.NOT_STARTED: "That game hasn't started: its challenge must be accepted first.",
    Why.OVER: "That game is over. Start another with `/patchwork challenge`.",
    Why.STILL_PLAYING: "That game isn't over. Try again when it has ended.",
    Why.NOT_A_PLAYER: "You're not a player in this game. You can watch with `/board`, or start "
    "your own in another channel with `/patchwork challenge`.",
    Why.NOT_YOUR_TURN: "It's not your turn: {user} is to move. Meanwhile, `/patchwork try` lets "
    "you try any patch on your quilt.",
    Why.ALREADY_PLAYED: "That turn was already played, so nothing changed. Use the controls on "
    "the latest table, or `/board` to bring it here.",
    Why.NOT_SEEN: "That turn was already played, and the next was not on screen yet, so nothing "
    "changed. Look at the table and try again; `/board` brings it here.",
    Why.DAMAGED: "Game {number} can't go on, because its stored moves can't be read. "
    "`/patchwork abort` ends it, unrated; please tell whoever hosts the bot.",
    Why.NO_SUCH_SLOT: "The offer has only {number} now. Choose from those with `/buy`, or `/pass`.",
    Why.NO_PREVIEW: "You have no patch in hand. Choose one with `/buy` or a **Buy** button first.",
    Why.PREVIEW_CHANGED: "The preview changed just before that tap, so nothing was sewn. Look at "
    "it again, then tap.",
    Why.CHANNEL_BUSY: "This channel is busy with a game or a challenge; `/board` shows it. Use "
    "another channel or a thread, or wait for it to end.",
    Why.WRONG_CHANNEL: "Games can't start here. Go to {channels}.",
    Why.NEEDS_ROLE: "You need the role {role} to play on this server. Ask an admin for it.",
    Why.TOO_MANY_GAMES: "This server allows {games} at a time for each player. Finish one first; "
    "`/patchwork games` lists yours.",
    Why.RATINGS_OFF: "Ratings are off on this server. Challenge again without `rated`.",
    Why.SELF_CHALLENGE: "You can't play yourself. To play alone, use `/patchwork solo`.",
    Why.BOT_CHALLENGE: "Other bots don't quilt. Challenge a person, or use `/patchwork solo`.",
    Why.NOT_YOUR_CHALLENGE: "This challenge is for {user}. Make your own with "
    "`/patchwork challenge`.",
    Why.NOT_THE_CHALLENGER: "Only the challenger can withdraw a challenge. Left alone, it expires.",
    Why.CHALLENGE_CLOSED: "That challenge is no longer open. Make a new one with "
    "`/patchwork challenge`.",
    Why.OPPONENT_FORGOTTEN: "Your opponent has left Patchwork. Find another with "
    "`/patchwork challenge`.",
    Why.TAKEBACKS_OFF: "Takebacks were off on this server when the game began, so the move stands.",
    Why.NOTHING_TO_UNDO: "You have no move to take back yet. To drop a preview, tap **Back**.",
    Why.ALREADY_ASKED: "A request is waiting, or was just refused. Ask again after the next move.",
    Why.NO_REQUEST: "That request is no longer open. `/board` shows the game as it stands.",
    Why.NOT_YOURS_TO_ANSWER: "That is for {user} to decide. A move can still be made meanwhile.",
    Why.NOT_LATE: "Nobody is out of time now. `/board` shows the game as it stands.",
    Why.SOLO_ONLY: "Hints are for games against the computer. After this one, try "
    "`/patchwork review`.",
    Why.NOTHING_TO_REVIEW: "That game had no moves. `/patchwork history` lists others.",
    Why.ENGINE_FAILED: "The computer couldn't think just now. Try again in a moment.",
    Why.NOT_AN_ADMIN: "That needs the **Manage Server** permission. Ask an admin.",
    Why.CHANNEL_UNLISTED: "That channel is not on the list. Games may start anywhere until "
    "`allow-channel` names one, and then only in those named; `show` has the list.",
    Why.TOO_MANY_CHANNELS: "The list holds {number} channels at most. Remove one with "
    "`disallow-channel` first.",
    Why.MISSING_PERMISSIONS: "I need these permissions in this channel first: **{names}**. Ask an "
    "admin to allow them, or play in another channel.",
    Why.UNKNOWN_CONTROL: "I don't know that control. `/board` brings up working ones.",
    Why.FLOOD: "That's too fast for me, so I skipped it. Wait a few seconds and try again.",
    Why.LINE_FULL: "Too many others are waiting for the same, so the line is full. Try again in a "
    "few minutes.",
}


def worded(error: Refused, escape: Callable[[str], str]) -> str:
    """`escape` makes what a player typed safe to quote."""
    match error:
        case Refusal():
            return CATALOGUE[error.why].format(
                user=person(error.who),
                number=error.number,
                games=amount(error.number, "game"),
                channels=" or ".join(f"<#{channel}>" for channel in error.ids[:10]),
                role="".join(f"<@&{role}>" for role in error.ids),
                names=", ".join(error.names),
            )
        case BadSquare():
            cause = escape(str(error))
            return f"Nothing was sewn: {cause}. Try `/place c4`, or `/place a1 b1 b2`."
        case moves.TooDear(cost=cost, buttons=buttons):
            return (
                f"That patch is too expensive: it costs {cost} and you have {buttons}, so you are "
                f"{amount(cost - buttons, 'button')} short. Choose another, or `/pass`."
            )
        case moves.FitsNowhere():
            return "That patch fits nowhere on your quilt. Choose another, or `/pass`."
        case moves.Overlaps(squares=squares):
            return (
                f"There it overlaps your quilt at {moves.listed(names(squares))}. Move it, or tap "
                "**Next fit** for a free spot."
            )
        case moves.OffQuilt():
            return "There it would stick out over the edge. Pick a square further in, or rotate it."
        case moves.WrongShape(area=area, given=given):
            cause = f"You named {given} squares, but the patch covers {area}"
            return (
                f"{'Those squares are not the shape of the patch' if area == given else cause}. "
                "Name every square that it covers, or just the one for its pin."
            )
        case moves.LeatherFirst():
            return "Sew your leather patch first: tap **Sew**, or use `/place` with a free square."
    return f"Not now: {error}. `/board` shows the game as it stands."
