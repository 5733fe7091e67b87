"""Many puzzles on many threads."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Sized
from typing import TYPE_CHECKING, Any

from ._sokobee import Batch, Options, Puzzle, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import SearchKeywords

Progress = bool | Callable[[int], object]


def solve_many(
    puzzles: Iterable[Puzzle | str],
    options: Options | None = None,
    *,
    progress: Progress = False,
    **keywords: Unpack[SearchKeywords],
) -> list[Result]:
    """Solves puzzles on every core, and returns their results in order.

    A bad puzzle gives one "invalid" result. `progress=True` keeps a count on standard error, and a
    function is called with the count after each result. The keywords are those of `Options`.
    """
    return list(iter_solve(puzzles, options, progress=progress, **keywords))


def iter_solve(
    puzzles: Iterable[Puzzle | str],
    options: Options | None = None,
    *,
    progress: Progress = False,
    **keywords: Unpack[SearchKeywords],
) -> Generator[Result, None, None]:
    """Like `solve_many`, but lazy: it reads a bounded way ahead, so memory stays flat.

    Closing or dropping the generator stops its searches.
    """
    return run_batch(puzzles, False, options, progress, keywords)


def run_batch(
    puzzles: Iterable[Puzzle | str],
    labels: bool,
    options: Options | None,
    progress: Progress,
    keywords: SearchKeywords,
) -> Generator[Any, None, None]:
    """Yields what the native `Batch` does, and stops it however the iteration ends."""
    if isinstance(puzzles, str | bytes | os.PathLike):
        raise TypeError("expected several puzzles; sokobee.load and sokobee.loads read them")
    meter = _Meter(len(puzzles) if isinstance(puzzles, Sized) else None)
    report = meter.update if progress is True else progress
    batch = Batch(puzzles, labels, options, **keywords)
    try:
        for done, result in enumerate(batch, 1):
            if report:
                report(done)
            yield result
    finally:
        batch.close()
        meter.close()


class _Meter:
    """A count on one line of standard error."""

    SECONDS_BETWEEN_DRAWS = 0.2

    def __init__(self, total: int | None) -> None:
        self._of_total = "" if total is None else f" of {total:,}"
        self._done = 0
        self._next_draw = time.monotonic()

    def update(self, done: int) -> None:
        self._done = done
        if time.monotonic() >= self._next_draw:
            self._draw(end="")

    def close(self) -> None:
        if self._done:
            self._draw(end="\n")

    def _draw(self, end: str) -> None:
        print(f"\r{self._done:,}{self._of_total} done", end=end, file=sys.stderr, flush=True)
        self._next_draw = time.monotonic() + self.SECONDS_BETWEEN_DRAWS
