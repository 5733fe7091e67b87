"""The types of the keywords that several functions share."""

from collections.abc import Sequence
from typing import TypedDict


class SearchKeywords(TypedDict, total=False):
    """The fields of `Options`."""

    objective: str | None
    time: float | None
    memory: int | str | None
    threads: int | None
    legend: str | None


class ReadKeywords(TypedDict, total=False):
    """What `load` can be told about its input."""

    format: str | None
    legend: str | None
    encoding: str | None
    from_: Sequence[int] | None
    to: Sequence[int] | None
    unit: str | None
    walls: str | None
    tints: str | None
