"""Puzzles that several tests use."""

import random

CORRIDOR = "######\n#@ $.#\n######"
TWO_BOXES = "#######\n#. $ @#\n#. $  #\n#######"
STUCK = "#####\n#@.$#\n#####"
NO_GOAL = "#####\n#@$ #\n#####"
HEXOBAN = "  # # #\n # @   #\n#   $   #\n #   . #\n  # # #"
MAZE = "#######\n#S    #\n# ### #\n#    G#\n#######"


def crowded_hall():
    """A level whose fewest moves are far beyond proof."""
    side, boxes = 20, 30
    rows = [[" "] * side for _ in range(side)]
    spots = [(row, column) for row in range(1, side - 1, 2) for column in range(1, side - 1, 2)]
    symbols = "@" + "$." * boxes
    chosen = random.Random(1).sample(spots, len(symbols))
    for (row, column), symbol in zip(chosen, symbols, strict=True):
        rows[row][column] = symbol
    return "\n".join(f"#{''.join(row)}#" for row in ["#" * side, *rows, "#" * side])
