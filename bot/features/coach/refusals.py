"""Why the coach keeps its view to itself."""

from bot.game.words.refusals import Refusal
from locales import N_


class SoloOnly(Refusal):
    sentence = N_(
        "Hints are for games against the computer. After this one, try `/patchwork review`."
    )


class NothingToReview(Refusal):
    sentence = N_("That game had no moves. `/patchwork play` lists others.")


class DealInPlay(Refusal):
    sentence = N_(
        "That deal is still being played between two people, so I keep my view of it to myself. "
        "Ask again when their game has ended."
    )


class RecordTooLarge(Refusal):
    kilobytes: int
    sentence = N_(
        "That file is larger than {kilobytes} kB, and a game's record is about 1 kB. Attach a text "
        "file with just the game."
    )


class RecordUnfetched(Refusal):
    sentence = N_("Discord didn't hand me that file. Attach it again.")


class NoSuchRecord(Refusal):
    last: int
    sentence = N_(
        "With a file, `game` says which of its games to review, and its last is number {last}. "
        "Choose one of those, or leave `game` out."
    )


class RecordGone(Refusal):
    sentence = N_(
        "I keep only the last few records that you attached, and no longer have that one. Attach "
        "it again with `/patchwork review record:`."
    )


class SharedAlready(Refusal):
    sentence = N_("You have shared this review there already.")


class OpponentUnreachable(Refusal):
    sentence = N_(
        "I can't send your opponent a direct message. They can tap **Review** under the result, "
        "or you can share it in a channel."
    )
