"""The kernel's memory. A set of squares is two words: rows 1 to 6 (`low`), and 7 to 9 (`high`)."""

from typing import Any

from engine.search.compiling import Struct, field

Array = Any  # numpy's own types would make every element `Any` as well

SPLIT = 60
LOW = (1 << SPLIT) - 1
POINT = 64  # values are whole numbers of these parts of a point
INFINITY = 30_000
NOBODY = -1
LEATHER = 0
PASS = -1  # an action is this, or an index into the offer; leather is action 0

PATCHES = 34
SPACES = 54
SQUARES = 82
PLIES = 128
PLACEMENTS = 512
KEPT = 4  # placements that the cache holds for one patch on one quilt
STAGES = 4
PLANS = 10  # no tile to win, or one of the nine 7×7 blocks to fill
PROSPECTS = 200
INPUTS = 1728
HIDDEN = 64
# Weights are whole numbers with this many binary places, so every machine gets the same sums.
BITS = 8

TABLE_SIZE = 1 << 19
HINT_SIZE = 1 << 18
CACHE_SIZE = 1 << 17


class Seat(Struct):
    low: int = field("i8")  # the free squares
    high: int = field("i8")
    buttons: int = field("i2")
    income: int = field("i2")
    time: int = field("i2")
    empty: int = field("i2")
    room: int = field("i2")  # see `quilts.appraise`
    prospect: int = field("i2")


class State(Struct):
    seats: list[Seat] = field(Seat, 2)
    circle_key: int = field("i8")
    circle: Array = field("i1", 40)  # patch ids, from the neutral token on
    count: int = field("i1")
    waiting: int = field("i1")  # blue patches yet to join
    mover: int = field("i1")
    owed: int = field("i1")
    leather_gone: int = field("i1")
    tile_open: int = field("i1")
    tile_owner: int = field("i1")
    first_home: int = field("i1")


class Options(Struct):
    """Placements of one patch, the best first. A spot is `face * 128 + shift`."""

    count: int = field("i8")
    total: int = field("i8")  # how many are legal
    spot: Array = field("i2", PLACEMENTS)
    room: Array = field("i2", PLACEMENTS)
    prospect: Array = field("i2", PLACEMENTS)


class Cached(Struct):
    key: int = field("i8")
    total: int = field("i2")
    spot: Array = field("i2", KEPT)
    room: Array = field("i2", KEPT)
    prospect: Array = field("i1", KEPT)


class Entry(Struct):
    key: int = field("i8")
    value: int = field("i2")
    depth: int = field("i2")
    bound: int = field("i1")
    action: int = field("i1")
    rank: int = field("i2")


class Frame(Struct):
    """What the search keeps for one ply."""

    options: list[Options] = field(Options, 3)
    order: Array = field("i8", 4)
    promise: Array = field("i8", 4)
    best_action: int = field("i8")
    best_rank: int = field("i8")


class Memory(Struct):
    # The large tables come first, where they start on a cache line.
    network: Array = field("i2", INPUTS, HIDDEN)
    patterns: Array = field("f4", PLANS, STAGES, 7, 7, 512)
    table: list[Entry] = field(Entry, TABLE_SIZE)
    cache: list[Cached] = field(Cached, CACHE_SIZE)
    hints: Array = field("i1", HINT_SIZE)
    by_empty: Array = field("f4", 2, SQUARES)
    by_prospect: Array = field("f4", STAGES, PROSPECTS)

    side: int = field("i8")
    last_space: int = field("i8")
    tile_points: int = field("i8")
    joins_at: int = field("i8")
    block_count: int = field("i8")
    blocks: Array = field("i8", 9, 2)
    stage: Array = field("i8", SQUARES)
    paydays_left: Array = field("i8", SPACES)
    leather_by: Array = field("i8", SPACES)  # how many leather spaces lie at or before each space
    leather_at: Array = field("i8", 8)  # those spaces, then zeros
    leather_count: int = field("i8")
    cost: Array = field("i8", PATCHES)
    time: Array = field("i8", PATCHES)
    income: Array = field("i8", PATCHES)
    area: Array = field("i8", PATCHES)
    first_face: Array = field("i8", PATCHES + 1)
    faces: Array = field("i8", 256)  # every orientation of every patch
    reserve: Array = field("i8", PATCHES)  # a guess at the order

    salt: int = field("i8")  # sets one search's table entries apart from another's
    nodes: int = field("i8")
    node_limit: int = field("i8")
    guesses: int = field("i8")  # rises whenever a result rests on an estimate
    tally: Array = field("i8", 32)
    found: Array = field("i8", PLACEMENTS)
    states: list[State] = field(State, PLIES)
    frames: list[Frame] = field(Frame, PLIES)
