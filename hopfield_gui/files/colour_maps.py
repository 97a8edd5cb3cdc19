"""The colour of each state, on screen and in exported pictures."""

from functools import cache

import numpy as np

from hopfield_gui.memory.arrays import Colours, read_only

COLOUR_MAPS = {"grey": "Greys", "cyclic": "Colour circle"}

# Lightness falls and rises once around the circle, so that neighbours stay apart without hue,
# and state 0 is still paper.
_CYCLE = np.array(
    [
        (250, 248, 242),
        (252, 226, 90),
        (230, 130, 25),
        (175, 35, 50),
        (58, 26, 84),
        (50, 105, 215),
        (15, 140, 125),
        (125, 200, 175),
    ]
)


@cache
def state_colours(levels: int, colour_map: str = "grey") -> Colours:
    """A row of red, green and blue for each state."""
    if colour_map == "grey":
        channels = [np.linspace(255, 0, levels)] * 3
    else:
        turns = np.arange(levels) / levels
        anchors = np.arange(len(_CYCLE)) / len(_CYCLE)
        channels = [np.interp(turns, anchors, channel, period=1) for channel in _CYCLE.T]
    return read_only(np.stack(channels, axis=1).round().astype(np.uint8))
