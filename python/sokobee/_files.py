"""Reading puzzles."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ._sokobee import Puzzle, Reader

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import ReadKeywords


def load(path: str | os.PathLike[str], **keywords: Unpack[ReadKeywords]) -> list[Puzzle]:
    """Reads every puzzle of a file: levels, a maze in text or a picture, or a contest's input.

    A bad level keeps its place in the list and has an `error`. A file that cannot be read raises
    OSError, and one without a puzzle raises ValueError.

    The keywords are the command line's options: `format`, `legend` and `encoding` say what the
    content cannot, and `from_` and `to` are a maze's ends as (row, column), counted from 1.
    `unit`, `walls` and `tints` say how to read a picture.
    """
    return list(iter_load(path, **keywords))


def iter_load(path: str | os.PathLike[str], **keywords: Unpack[ReadKeywords]) -> Iterator[Puzzle]:
    """Like `load`, but reads each puzzle when it is asked for."""
    return map(_warn_about, Reader(os.fsdecode(path), **keywords))


def loads(content: str | bytes, **keywords: Unpack[ReadKeywords]) -> list[Puzzle]:
    """Like `load`, for the content of a file."""
    if isinstance(content, str):
        content, keywords["encoding"] = content.encode(), "utf-8"
    return list(map(_warn_about, Reader(content, **keywords)))


def _warn_about(puzzle: Puzzle) -> Puzzle:
    for warning in puzzle.warnings:
        warnings.warn(f"{puzzle.file}: {warning}" if puzzle.file else warning, stacklevel=2)
    return puzzle
