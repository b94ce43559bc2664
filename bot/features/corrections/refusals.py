"""Why a result can't be corrected."""

from bot.game.words.refusals import Refusal
from locales import N_


class StillLive(Refusal):
    game: int
    sentence = N_("Game {game} has no result yet. `/patchwork-admin end` ends it without one.")


class NoResult(Refusal):
    game: int
    sentence = N_(
        "Game {game} has no winner, so there is nothing to correct. **Past games**, in "
        "`/patchwork stats`, shows each game's number."
    )


class CorrectionLapsed(Refusal):
    sentence = N_(
        "That question has been answered, or has lapsed, so nothing more changed. To correct the "
        "game, use `/patchwork-admin correct` again."
    )
