"""Learn the weights that judge a quilt, by temporal differences over games of solitaire.

The player sews random patches where its own weights say, until too many have not fitted or time
has run out. It scores as in the real game: for its empty squares, and for the tile.
"""

import numpy as np

from engine.position import EMPTY_PENALTY
from engine.search.compiling import Struct, bound, compiled, field, internal
from engine.search.intrinsics import popcount
from engine.search.layout import (
    INFINITY,
    LEATHER,
    LOW,
    PATCHES,
    PLANS,
    POINT,
    SPLIT,
    SQUARES,
    STAGES,
    Array,
    Memory,
    Options,
)
from engine.search.loading import symmetries
from engine.search.quilts import appraise, covered, plan_for, rank, window
from engine.squares import whole
from engine.variants import Variant

# The tile ends up worth more than its points, since the opponent would often have had it. It
# starts far higher, or the player wins it too rarely ever to learn how.
FIRST_WORTH, TILE_WORTH = 50, 16
TRACE = 0.35
FIRST_RATE, LAST_RATE = 2e-3, 6e-5
LESSONS = 20
RATES = np.geomspace(FIRST_RATE, LAST_RATE, LESSONS)
DISTRUST = 0.2  # points by which a pattern never met is taken to be worse than the usual ones
COMPANY = 5  # about how many rare patterns share an error, and so learn it together

# Chances at each draw, and the share of the quilt still empty from which they apply.
LEATHER_CHANCE, LEATHER_FROM = 0.22, 0.65
RIVAL_CHANCE, RIVAL_FROM = 0.1, 0.36  # of losing the tile to the opponent
TIME_CHANCE, TIME_FROM = 0.12, 0.22
BLUE_FROM = 0.55
CHOICE_CHANCE = 0.6  # of a choice between two patches, which stands in for planning ahead
MISFIT_CHANCE = 0.25  # that a patch which does not fit ends the game


class Solitaire(Struct):
    low: int = field("i8")
    high: int = field("i8")
    patch_count: int = field("i8")
    blue: Array = field("i8", PATCHES)
    images: Array = field("i8", 7, 7, 8, 2)
    plan_images: Array = field("i8", 8, PLANS)
    pattern_images: Array = field("i8", 8, 512)
    quilts: Array = field("i8", SQUARES, 3)  # low, high, and whether the tile is still open
    visits: Array = field("f4", PLANS, STAGES, 7, 7, 512)
    rewards: Array = field("f8", SQUARES)
    empty: int = field("i8")
    tiles: int = field("i8")
    tile_worth: float = field("f8")


@internal
def _draw(game: Solitaire, used: int, share: float) -> int:
    if share < LEATHER_FROM and np.random.random() < LEATHER_CHANCE:
        return LEATHER
    for _ in range(100):
        patch = np.random.randint(1, game.patch_count + 1)
        if not used >> patch & 1 and (share < BLUE_FROM or not game.blue[patch]):
            return int(patch)
    return LEATHER


@internal
def _worth(game: Solitaire, options: Options) -> float:
    if not options.count:
        return -INFINITY
    return float(options.room[0] / POINT + (0 if options.prospect[0] else game.tile_worth))


@internal
def _play(m: Memory, game: Solitaire) -> int:
    low, high, racing = game.low, game.high, 1 if m.block_count else 0
    used = steps = 0
    share = 1.0
    while share > TIME_FROM or np.random.random() > TIME_CHANCE:
        if share < RIVAL_FROM and np.random.random() < RIVAL_CHANCE:
            racing = 0
        patch = _draw(game, used, share)
        rank(m, low, high, patch, racing, 4, m.frames[0].options[0])
        options = m.frames[0].options[0]
        if patch != LEATHER and np.random.random() < CHOICE_CHANCE:
            second, others = _draw(game, used, share), m.frames[0].options[1]
            rank(m, low, high, second, racing, 4, others)
            if second != LEATHER and _worth(game, others) > _worth(game, options):
                patch, options = second, others
        used |= 1 << patch
        if not options.count:
            if np.random.random() < MISFIT_CHANCE:
                break
            continue
        a, b = covered(m, options.spot[0])
        low, high = low ^ a, high ^ b
        won = options.prospect[0] == 0
        if won:
            racing = 0
            game.tiles += 1
        quilt = game.quilts[steps]
        quilt[0], quilt[1], quilt[2] = low, high, racing
        game.rewards[steps] = game.tile_worth if won else 0
        steps += 1
        share = (popcount(low) + popcount(high)) / m.side**2
    return steps


@internal
def _learn(m: Memory, game: Solitaire, steps: int, rate: float) -> None:
    empty = popcount(game.quilts[steps - 1, 0]) + popcount(game.quilts[steps - 1, 1])
    game.empty += empty
    target = -1.0 * EMPTY_PENALTY * empty
    for step in range(steps - 1, -1, -1):
        low, high, racing = game.quilts[step, 0], game.quilts[step, 1], game.quilts[step, 2]
        value = appraise(m, low, high, racing)[0] / POINT
        nudge = rate * (target - value)
        empty = popcount(low) + popcount(high)
        stage = m.stage[empty]
        plan, prospect = plan_for(m, low, high, racing)
        m.by_empty[racing, empty] += 10 * nudge
        if racing:
            m.by_prospect[stage, prospect] += 20 * nudge
        for row in range(m.side - 2):
            for column in range(m.side - 2):
                pattern = window(low, high, row, column)
                for image in range(8):
                    y, x = game.images[row, column, image, 0], game.images[row, column, image, 1]
                    block = game.plan_images[image, plan]
                    at = block, stage, y, x, game.pattern_images[image, pattern]
                    m.patterns[at] += nudge
                    if not rate:
                        game.visits[at] += 1
        target = game.rewards[step] + TRACE * target + (1 - TRACE) * value


@compiled
def _lesson(m: Memory, game: Solitaire, games: int, rate: float, seed: int) -> None:
    np.random.seed(seed)
    game.empty = game.tiles = 0
    for _ in range(games):
        _learn(m, game, _play(m, game), rate)


def solitaire_of(variant: Variant) -> Solitaire:
    game = Solitaire.zeroed()
    game.low, game.high = whole(variant.side) & LOW, whole(variant.side) >> SPLIT
    game.patch_count = len(variant.patches)
    game.blue[list(variant.reserve_ids)] = 1
    windows = slice(variant.side - 2)
    for index, image in enumerate(symmetries(variant.side)):
        game.images[windows, windows, index] = np.dstack([image.rows, image.columns])
        game.plan_images[index], game.pattern_images[index] = image.plans, image.patterns
    game.tile_worth = TILE_WORTH
    return game


def distrust_rare_patterns(m: Memory, variant: Variant, games: int, seed: int) -> None:
    """Mark down the patterns that good play hardly meets, as counted in one lesson's games.

    They have stayed near zero while the others learned their share of a negative score, so a
    ragged quilt, such as a person may sew, would look better than a neat one.
    """
    game = solitaire_of(variant)
    bound(_lesson, m)(game, games, 0.0, seed)
    unlearned = np.exp(-COMPANY * RATES.sum() * game.visits)
    learned = 1 - unlearned
    usual = (m.patterns * learned).sum(-1) / np.maximum(learned.sum(-1), 1)
    marks = unlearned * (usual[..., None] - DISTRUST)
    windows = slice(variant.side - 2)
    plans = slice(PLANS if variant.bonus_side else 1)
    m.patterns[plans, :, windows, windows] += marks[plans, :, windows, windows]


def tune_quilts(m: Memory, variant: Variant, games: int, seed: int) -> None:
    game = solitaire_of(variant)
    each = max(1, games // LESSONS)
    for lesson, rate in enumerate(RATES):
        game.tile_worth = np.interp(lesson / LESSONS, (0.05, 0.25), (FIRST_WORTH, TILE_WORTH))
        bound(_lesson, m)(game, each, rate, seed + lesson)
        print(f"solitaire: {game.empty / each:.2f} empty, tile in {game.tiles / each:.1%}")
    distrust_rare_patterns(m, variant, each, seed + LESSONS)
    cache: Array = m.cache
    cache.fill(0)  # it holds placements ranked by the old weights
