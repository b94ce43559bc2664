"""Why a game can't be started."""

from bot.game.model.posts import Post
from bot.game.model.seats import Seat
from bot.game.services.refusals import TableOutdated
from bot.game.words.names import link, readable
from bot.game.words.refusals import Escape, Refusal
from locales import N_, tr


class AlreadyChallenging(Refusal):
    sentence = N_(
        "You have made that very challenge here already. `/patchwork play` links to it, and "
        "its **Withdraw** button ends it."
    )


class TooManyChallenges(Refusal):
    most: int
    sentence = N_(
        "You have as many open challenges as one person may: {most}. Withdraw one first; "
        "`/patchwork play` lists them."
    )


class NobodyHere(Refusal):
    sentence = N_(
        "Nobody else would see a challenge here. Make it in a server, or in your chat with a "
        "friend. `/patchwork play` can also find you an opponent."
    )


class NoClockHere(Refusal):
    sentence = N_(
        "Here I can't warn a player whose time runs low, so games have no clock. Challenge again "
        "without `clock`, or in a server that has me."
    )


class NoRatingsHere(Refusal):
    sentence = N_(
        "Games here are unrated, though I keep your running score. Challenge again without `rated`."
    )


class RematchByQueue(Refusal):
    sentence = N_(
        "A game from the queue has no rematch. Tap **Play again** under its result, or use "
        "`/patchwork play`."
    )


class RematchIsLive(Refusal):
    table: Post

    def worded(self, escape: Escape) -> str:
        return tr("Your rematch is under way. [Go to the table]({link})", link=link(self.table))


class SelfChallenge(Refusal):
    sentence = N_("You can't play yourself. To play alone, use `/patchwork solo`.")


class BotChallenge(Refusal):
    sentence = N_("Other bots don't quilt. Challenge a person, or use `/patchwork solo`.")


class NotYourChallenge(Refusal):
    invited: Seat

    def worded(self, escape: Escape) -> str:
        return tr(
            "This challenge is for {user}. Make your own with `/patchwork challenge`.",
            user=readable(self.invited),
        )


class NotTheChallenger(Refusal):
    sentence = N_("Only the challenger can withdraw a challenge. Left alone, it expires.")


class ChallengeClosed(TableOutdated):
    sentence = N_("That challenge is no longer open. Make a new one with `/patchwork challenge`.")


class HandicapUnrated(Refusal):
    sentence = N_("A game with a handicap is unrated. Leave out `rated`, or the handicap.")


class PointsUnwanted(Refusal):
    sentence = N_(
        "**Even it out** chooses the points itself. Leave out `points`, or choose whose head start "
        "they are."
    )
