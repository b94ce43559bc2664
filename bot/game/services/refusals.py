"""Why a game can't be found, begun or played on, whichever feature asked."""

from bot.game.model.seats import Seat
from bot.game.words.names import readable, when
from bot.game.words.refusals import Escape, Refusal
from locales import N_, either, listed, tr, trn

_MOST_CHANNELS = 10  # that one refusal links to


class TableOutdated(Refusal):
    """An old copy of a table can run into this, so the front may bring that copy up to date."""


class TableBehind(TableOutdated):
    """The player acted on a position that the game has left."""

    game: int


def _linked(channels: tuple[int, ...]) -> str:
    return either(f"<#{channel}>" for channel in channels[:_MOST_CHANNELS])


class NoGame(Refusal):
    sentence = N_(
        "There is no game in this channel. Start one, or find yours, with `/patchwork play`."
    )


class NoFinishedGame(Refusal):
    sentence = N_("No game has ended here yet. `/patchwork play` lists yours.")


class WhichGame(Refusal):
    sentence = N_(
        "You were just in another game here, so I can't tell which you mean, and nothing changed. "
        "Use the table's controls, or `/board` and then the command again."
    )


class GameGone(Refusal):
    sentence = N_(
        "There is no such game here, or only its players may use it. `/patchwork play` lists "
        "your past ones."
    )


class LostWithDatabase(Refusal):
    sentence = N_(
        "That game or event is gone. There is no such game here any more, so this message no "
        "longer works."
    )


class NotStarted(Refusal):
    sentence = N_("That game hasn't started: its challenge must be accepted first.")


class GameIsOver(TableOutdated):
    sentence = N_(
        "That game is over. Its result has a button to play again, and `/board` shows it."
    )


class StillPlaying(Refusal):
    sentence = N_("That game isn't over. Try again when it has ended.")


class NotAPlayer(Refusal):
    sentence = N_(
        "You're not a player in this game. You can watch with `/board`, or play your own with "
        "`/patchwork play`."
    )


class GamesInThreads(Refusal):
    own: tuple[int, ...]
    others: tuple[int, ...]

    def worded(self, escape: Escape) -> str:
        return tr(
            "The games here are in threads. Go to {channels}.",
            channels=_linked((*self.own, *self.others)),
        )


class NotYourTurn(Refusal):
    mover: Seat
    game: int

    def worded(self, escape: Escape) -> str:
        return tr(
            "It's not your turn: {user} is to move. Meanwhile, **Try** lets you try "
            "any patch on your quilt.",
            user=readable(self.mover),
        )


class AlreadyPlayed(TableBehind):
    sentence = N_(
        "That turn was already played, so nothing changed. Use the controls on the latest table, "
        "or `/board` to bring it here."
    )


class NotSeen(TableBehind):
    sentence = N_(
        "That turn was already played, and the next was not on screen yet, so nothing changed. "
        "Look at the table and try again; `/board` brings it here."
    )


class GameDamaged(Refusal):
    game: int
    sentence = N_(
        "Game {game} can't go on, because its stored data can't be read. **Abort**, under "
        "`/board`, ends it, unrated; please tell whoever hosts the bot."
    )


class NoSuchSlot(Refusal):
    offered: int

    def worded(self, escape: Escape) -> str:
        if not self.offered:
            return tr("No patches are left to buy. Use `/pass`.")
        return trn(
            "The offer has only {number} now. Choose from those with `/buy`, or `/pass`.",
            "The offer has only {number} now. Choose from those with `/buy`, or `/pass`.",
            self.offered,
            number=self.offered,
        )


class NoPreview(TableOutdated):
    sentence = N_("You have no patch in hand. Choose one with `/buy` or a **Buy** button first.")


class PreviewChanged(TableOutdated):
    sentence = N_(
        "The preview changed just before that tap, so nothing was sewn. Look at it again, then tap."
    )


class GamePaused(TableOutdated):
    sentence = N_("The game is paused. To go on, tap **Resume** on its table.")


class NotPaused(TableOutdated):
    sentence = N_("The game is not paused. `/board` shows it as it stands.")


class TakebacksOff(Refusal):
    sentence = N_("Takebacks were off on this server when the game began, so the move stands.")


class NothingToUndo(Refusal):
    sentence = N_("You have no move to take back yet. To drop a preview, tap **Back**.")


class AlreadyAsked(Refusal):
    sentence = N_("You have asked that already. It waits on the table for an answer.")


class AnswerFirst(Refusal):
    sentence = N_("Your opponent has asked something first. Answer that, on the table.")


class JustRefused(Refusal):
    sentence = N_("That was just refused. Ask again after the next move.")


class AskLater(Refusal):
    at: float

    def worded(self, escape: Escape) -> str:
        return tr("You asked a moment ago. Ask again {date}.", date=when(self.at))


class NoRequest(TableOutdated):
    sentence = N_("That request is no longer open. `/board` shows the game as it stands.")


class NotYoursToAnswer(Refusal):
    decider: Seat

    def worded(self, escape: Escape) -> str:
        return tr(
            "That is for {user} to decide. A move can still be made meanwhile.",
            user=readable(self.decider),
        )


class NotLate(Refusal):
    sentence = N_("Nobody is out of time now. `/board` shows the game as it stands.")


class NoAid(Refusal):
    sentence = N_(
        "The daily deal is one attempt, with no hints or takebacks. You can leave it, and go on "
        "with `/patchwork daily`; `/patchwork solo` has as many games as you like."
    )


class PrivateOrOther(Refusal):
    sentence = N_(
        "Nothing changed: both a private game and another wait for you here. Tap the "
        "buttons of the one that you mean."
    )


class TermsAreFixed(Refusal):
    sentence = N_(
        "An event's games have no takebacks, pauses or aborts. You can resign, or ask an organiser "
        "for more time."
    )


class OpponentForgotten(Refusal):
    sentence = N_("Your opponent has left Patchwork. Find another with `/patchwork challenge`.")


class WrongChannel(Refusal):
    channels: tuple[int, ...]

    def worded(self, escape: Escape) -> str:
        return tr("Games can't start here. Go to {channels}.", channels=_linked(self.channels))


class ChannelsDeleted(Refusal):
    sentence = N_(
        "Games may start only in channels that have since been deleted. Ask an admin to name "
        "another with `/patchwork-admin allow-channel`."
    )


class NeedsRole(Refusal):
    role: int

    def worded(self, escape: Escape) -> str:
        return tr(
            "You need the role {role} to play on this server. Ask an admin for it.",
            role=f"<@&{self.role}>",
        )


class RoleDeleted(Refusal):
    sentence = N_(
        "The role that is needed to play here has been deleted. Ask an admin to name another, or "
        "clear it, with `/patchwork-admin set`."
    )


class GuestMuted(Refusal):
    permissions: tuple[str, ...]

    def worded(self, escape: Escape) -> str:
        return tr(
            "I'm not in this server, so I can show a game only with your own permissions, and you "
            "lack: **{names}**. Play in a direct message instead, or ask an admin to invite me.",
            names=listed(map(tr, self.permissions)),
        )


class MissingPermissions(Refusal):
    permissions: tuple[str, ...]

    def worded(self, escape: Escape) -> str:
        return tr(
            "I need these permissions in this channel first: **{names}**. Ask an admin to allow "
            "them, or play in another channel.",
            names=listed(map(tr, self.permissions)),
        )


class TooManyGames(Refusal):
    most: int

    def worded(self, escape: Escape) -> str:
        return trn(
            "This server allows {games} game at a time for each player. Finish one first; "
            "`/patchwork play` lists yours.",
            "This server allows {games} games at a time for each player. Finish one first; "
            "`/patchwork play` lists yours.",
            self.most,
            games=self.most,
        )


class TooManyPrivateGames(Refusal):
    most: int
    sentence = N_(
        "You have as many games outside servers as one person may: {most}. Finish one first; "
        "`/patchwork play` lists them."
    )


class RatingsOff(Refusal):
    sentence = N_("Ratings are off on this server. Challenge again without `rated`.")


class TooFast(Refusal):
    sentence = N_("That's too fast for me, so I skipped it. Wait a few seconds and try again.")


class LineFull(Refusal):
    sentence = N_(
        "Too many others are waiting for the same, so the line is full. Try again in a few minutes."
    )


class EngineFailed(Refusal):
    sentence = N_("The computer couldn't think just now. Try again in a moment.")
