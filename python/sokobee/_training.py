"""Labels to train on, and grades for answers."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _sokobee
from ._batch import Progress, run_batch
from ._sokobee import Options, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import SearchKeywords


@dataclass(frozen=True, slots=True)
class Label:
    """What is proved about a position. A value that a limit left unproved is None."""

    puzzle: Puzzle
    status: str
    """One of "solved" (the label is complete), "unsolvable", "limit" and "invalid"."""
    objective: str | None
    """What was minimised in a box puzzle."""
    distance: int | None
    """The objective's first part in an optimal solution; in a maze, the steps to a goal."""
    best_moves: str | None
    """The first letters of all optimal solutions, with capitals for pushes."""
    solution: str | None
    """One optimal solution."""
    lower_bound: int | None
    """The best proved bound on the distance."""
    message: str | None
    """Why the label is not complete."""


@dataclass(frozen=True, slots=True)
class Grade:
    """How good an answer is. Steps count from 1, and a value that a limit left unproved is None."""

    status: str
    """One of "solved", "incomplete" and "illegal"."""
    moves: int
    """The steps before the first illegal one, no-ops included."""
    pushes: int
    """Those of them that pushed a box."""
    no_ops: int
    """Those of them that were blocked."""
    illegal_step: int | None
    """The first illegal step."""
    lost: bool | None
    """Whether the position after the legal steps is unsolvable."""
    losing_step: int | None
    """The step that made a solvable position unsolvable."""
    optimum: int | None
    """If the answer solves the puzzle, the objective's first part in an optimal solution."""
    excess: int | None
    """How far the answer is above that."""
    message: str | None
    """What is wrong with the answer, and which limit was reached."""

    @property
    def legal(self) -> bool:
        """Whether every step was allowed."""
        return self.illegal_step is None

    @property
    def solved(self) -> bool:
        """Whether the answer is legal and ends with the puzzle solved."""
        return self.status == "solved"


def label(
    puzzle: Puzzle | str, options: Options | None = None, **keywords: Unpack[SearchKeywords]
) -> Label:
    """Proves a position's distance to go and its optimal next moves.

    The keywords are those of `Options`, and the default objective is "moves". Under "pushes"
    walking is free, so every step that pushes nothing is optimal; "pushes-moves" gives the same
    distance with moves that make progress.
    """
    position, fields = _sokobee.label(puzzle, options, **keywords)
    return Label(position, **fields)


def label_many(
    puzzles: Iterable[Puzzle | str],
    options: Options | None = None,
    *,
    progress: Progress = False,
    **keywords: Unpack[SearchKeywords],
) -> list[Label]:
    """Labels puzzles as `solve_many` solves them."""
    return list(iter_label(puzzles, options, progress=progress, **keywords))


def iter_label(
    puzzles: Iterable[Puzzle | str],
    options: Options | None = None,
    *,
    progress: Progress = False,
    **keywords: Unpack[SearchKeywords],
) -> Generator[Label, None, None]:
    """Labels puzzles as `iter_solve` solves them."""
    with closing(run_batch(puzzles, True, options, progress, keywords)) as batch:
        for position, fields in batch:
            yield Label(position, **fields)


def grade(
    puzzle: Puzzle | str,
    answer: str,
    options: Options | None = None,
    *,
    blocked_is_no_op: bool = False,
    **keywords: Unpack[SearchKeywords],
) -> Grade:
    """Grades move letters of either case. Text that is not moves raises ValueError.

    With `blocked_is_no_op`, a blocked move changes nothing but still counts as a move. The other
    keywords are those of `Options`, and the default objective is "moves".
    """
    return Grade(**_sokobee.grade(puzzle, answer, blocked_is_no_op, options, **keywords))
