"""The bot's standings for two people who have played one game, against a count from its record."""

import sys

from openskill.models import PlackettLuce

from engine.position import Position
from tests.support.match import Match, past_games


def _ratings() -> tuple[int, int]:
    """The winner's and the loser's, after one game between new players."""
    model = PlackettLuce()
    [won], [lost] = model.rate([[model.rating()], [model.rating()]])
    return round(1500 + 30 * (won.mu - model.mu)), round(1500 + 30 * (lost.mu - model.mu))


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _expected(match: Match, end: Position, seat: int) -> dict[str, list[str]]:
    """The words that each answer must hold, once each."""
    won, score = int(end.winner == seat), _signed(end.score(seat))
    rating, record = _ratings()[1 - won], f"{won} won, {1 - won} lost"
    me, other = match.members[seat].name, match.members[1 - seat].name
    return {
        "stats": [
            f"\n{record} · rating **{rating}**",
            f"Average score {score}.0, best {score} · {end.empty(seat)}.0 empty squares",
            f"tile in {bool(end.bonus(seat)):.0%}",
            f"Against {other}: {record}",
        ],
        "leaderboard": [f"{me} **{rating}** (provisional) · 1 game\n"],
        "history": [
            f"**{'Won' if won else 'Lost'} {score} to {_signed(end.score(1 - seat))}**",
            "-# Game ",
        ],
        "result": [f"= **{score}** · rating 1500 → {rating} "],
    }


async def wrong_ratings(match: Match, end: Position) -> int:
    """For how many of the two the stats, the leaderboard, the history or the result is wrong."""
    wrong = set()
    for seat, member in enumerate(match.members):
        for source, phrases in _expected(match, end, seat).items():
            if source == "result":
                text = match.final.text
            elif source == "history":
                text = (await past_games(member, match.channel)).text
            else:
                text = (await member.slash(match.channel, f"patchwork {source}").reply("", 30)).text
            if lacking := [phrase for phrase in phrases if text.count(phrase) != 1]:
                print(f"The {source} should say {lacking} once, but says {text!r}", file=sys.stderr)
                wrong.add(seat)
    return len(wrong)
