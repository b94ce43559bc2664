"""Positions as pictures with alt text. Every function is pure, and safe to call from any thread."""

from renderers.art.colours import THEMES
from renderers.comparison import mistake
from renderers.cover import cover
from renderers.finale import result
from renderers.fitting import preview
from renderers.ledger import ledger
from renderers.picture import Picture
from renderers.planning import plan
from renderers.playback import animation
from renderers.plots import margin_plot, rating_plot
from renderers.podium import podium
from renderers.tabletop import overview, table, warm
from renderers.whole_circle import circle
from renderers.words import SEAT_EMOJI, SEAT_NAMES

__all__ = [
    "SEAT_EMOJI",
    "SEAT_NAMES",
    "THEMES",
    "Picture",
    "animation",
    "circle",
    "cover",
    "ledger",
    "margin_plot",
    "mistake",
    "overview",
    "plan",
    "podium",
    "preview",
    "rating_plot",
    "result",
    "table",
    "warm",
]
