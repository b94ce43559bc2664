"""The players that benchmarks and the stand-in's manual use. The tests share them."""

from tests.support.match import (
    BUY,
    BUYS,
    PASS,
    SEW,
    Match,
    is_shed,
    sewing,
    step_of,
    type_instead,
)

__all__ = ["BUY", "BUYS", "PASS", "SEW", "Match", "is_shed", "sewing", "step_of", "type_instead"]
