"""Trying a game as someone who has only guessed its number."""

import asyncio
from functools import partial

from bot.front.pages.control import ACTIONS

NEEDED = 6  # strangers, since one alone would meet the flood limit


def _controls(half, stranger, channel, game, step):
    """One half of the controls that name a game."""
    right = {"game": game, "step": step, "shelf": 0, "number": game}
    for kind in list(ACTIONS.values())[half::2]:
        if kind._fields.keys() & {"game", "number"}:
            guess = kind(*(to(right.get(name, 1)) for name, to in kind._fields.items()))
            yield kind.action, stranger.forge(channel, str(guess))


def _commands(stranger, channel, game, _step):
    for name in ("export", "review"):
        yield name, stranger.slash(channel, f"patchwork {name}", game=game)


async def _answers(attempts):
    replies = await asyncio.gather(*(attempt.reply() for attempt in attempts.values()))
    assert all(reply.ephemeral and not reply.files for reply in replies), replies
    return {guess: reply.text for guess, reply in zip(attempts, replies, strict=True)}


async def assert_learn_nothing(strangers, game, step=0, channel=None):
    """A game that exists is answered just as one that doesn't. By default in their own DMs."""
    fresh = iter(strangers)
    for tries in (partial(_controls, 0), partial(_controls, 1), _commands):
        told = []
        for number in (game, game + 1000):
            stranger = next(fresh)
            stranger.install()
            told.append(await _answers(dict(tries(stranger, channel or stranger.dm, number, step))))
        assert told[0] == told[1] and not any("too fast" in text for text in told[0].values())
