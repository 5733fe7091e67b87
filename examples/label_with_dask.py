"""Labels a folder of Boxoban files with fewest moves, and writes one Parquet file for each.

    pip install "dask[distributed]" pyarrow
    python label_with_dask.py LEVELS OUTPUT --scheduler tcp://HOST:8786

Every worker needs sokobee and pyarrow, and must see both folders. A finished file is skipped, so a
run that was stopped goes on where it left off.
"""

import argparse
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client

import sokobee


def label_file(source: Path, target: Path) -> int:
    """Writes a row for each level of `source`, and returns their number."""
    # Dask already runs one task on each core.
    labels = sokobee.label_many(sokobee.iter_load(source), threads=1)
    columns = {
        "file": pa.array([source.name] * len(labels), "string"),
        "level": pa.array([label.puzzle.level for label in labels], "int32"),
        "board": pa.array([str(label.puzzle) for label in labels], "string"),
        "status": pa.array([label.status for label in labels], "string"),
        "moves": pa.array([label.distance for label in labels], "int32"),
        "best_moves": pa.array([label.best_moves for label in labels], "string"),
        "solution": pa.array([label.solution for label in labels], "string"),
    }
    # Parquet readers pass over a name that starts with a dot.
    unfinished = target.with_name(f".{target.name}")
    pq.write_table(pa.table(columns), unfinished)
    unfinished.replace(target)
    return len(labels)


def main() -> None:
    parser = argparse.ArgumentParser(description="Label Boxoban files into Parquet with Dask.")
    parser.add_argument("levels", type=Path, help="a folder of .txt files")
    parser.add_argument("output", type=Path, help="the folder for the Parquet files")
    parser.add_argument("--scheduler", required=True, help="the address of a Dask scheduler")
    args = parser.parse_args()
    sources = sorted(args.levels.resolve().glob("*.txt"))
    if not sources:
        parser.error(f"there are no .txt files in {args.levels}")
    args.output.mkdir(parents=True, exist_ok=True)
    jobs = [(source, args.output.resolve() / f"{source.stem}.parquet") for source in sources]
    with Client(args.scheduler) as client:
        tasks = [client.submit(label_file, *job, pure=False) for job in jobs if not job[1].exists()]
        print(f"labelled {sum(client.gather(tasks))} levels in {len(tasks)} files")


if __name__ == "__main__":
    main()
