"""Measures the Python package beside the command line, on Linux.

    python python/tools/benchmark.py FILE... [--command target/release/sokobee]

It prints the time of a batch both ways, the cost of a call on a tiny level, the memory of the lazy
form as it goes, and how many of the levels get a proved fewest-moves label.
"""

import argparse
import itertools
import mmap
import statistics
import subprocess
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sokobee

TINY = {
    "one box": "######\n#@ $.#\n######",
    "two boxes": "#######\n#. $ @#\n#. $  #\n#######",
}
MEMORY_READINGS = 5


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def load_all(files: list[Path]) -> list[sokobee.Puzzle]:
    return [level for file in files for level in sokobee.load(file)]


def compare_batches(command: str, files: list[Path], rounds: int) -> None:
    """Both sides read the files. They take turns, so that a drift in speed hits both."""
    for objective in ("pushes", "moves"):
        line = [command, "solve", "--json", "--objective", objective, *map(str, files)]
        run = partial(subprocess.run, line, stdout=subprocess.DEVNULL, check=True)

        def call(objective: str = objective) -> None:
            sokobee.solve_many(load_all(files), objective=objective)

        pairs = [(seconds(call), seconds(run)) for _ in range(rounds)]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        print(f"{objective}: solve_many {ours:.3f} s, command {theirs:.3f} s, {ours / theirs:.2f}x")


def time_tiny_calls(calls: int, rounds: int) -> None:
    for name, text in TINY.items():
        for form, level in (("Puzzle", sokobee.Puzzle(text)), ("text", text)):
            totals = timeit.repeat(partial(sokobee.solve, level), number=calls, repeat=rounds)
            print(f"solve, {name} as {form}: {statistics.median(totals) / calls * 1e6:.1f} µs")


def watch_memory(levels: list[sokobee.Puzzle], count: int) -> None:
    boards = itertools.islice(itertools.cycle(map(str, levels)), count)
    for done, _ in enumerate(sokobee.iter_solve(boards), 1):
        if done % max(count // MEMORY_READINGS, 1) == 0:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            print(f"iter_solve, after {done:,} levels: {pages * mmap.PAGESIZE / 2**20:.1f} MiB")


def count_labels(levels: list[sokobee.Puzzle]) -> None:
    started = time.perf_counter()
    proved = sum(label.status == "solved" for label in sokobee.iter_label(levels))
    print(f"label_many: {proved} of {len(levels)} proved in {time.perf_counter() - started:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the package beside the command line.")
    parser.add_argument("files", nargs="+", type=Path, help="files of solvable levels")
    parser.add_argument("--command", default="target/release/sokobee", help="the program")
    parser.add_argument("--rounds", type=int, default=5, help="timings for each median")
    parser.add_argument("--calls", type=int, default=20_000, help="tiny calls in a round")
    parser.add_argument("--lazy", type=int, default=1_000_000, help="levels for the lazy form")
    args = parser.parse_args()
    compare_batches(args.command, args.files, args.rounds)
    time_tiny_calls(args.calls, args.rounds)
    levels = load_all(args.files)
    count_labels(levels)
    watch_memory(levels, args.lazy)


if __name__ == "__main__":
    main()
