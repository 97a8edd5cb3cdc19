"""Similar letters, which the Hebbian rule confuses."""

import numpy as np

_ROWS = """
.###. ####. .###. ####. ##### ##### .###. #...#
#...# #...# #...# #...# #.... #.... #...# #...#
#...# #...# #.... #...# #.... #.... #.... #...#
##### ####. #.... #...# ####. ####. #.### #####
#...# #...# #.... #...# #.... #.... #...# #...#
#...# #...# #...# #...# #.... #.... #...# #...#
#...# ####. .###. ####. ##### #.... .###. #...#
"""
NAMES = list("ABCDEFGH")
LETTERS = (
    (np.array([[list(word) for word in row.split()] for row in _ROWS.strip().splitlines()]) == "#")
    .swapaxes(0, 1)
    .astype(int)
)
