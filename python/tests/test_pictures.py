import pickle
from pathlib import Path

import pytest

import sokobee

PHOTO = Path(__file__).parents[2] / "examples" / "maze-photo.jpg"


def test_a_photo_is_solved_in_rooms_with_a_path_in_pixels():
    (puzzle,) = sokobee.load(PHOTO)
    result = sokobee.solve(puzzle)
    assert (puzzle.unit, result.unit, result.optimal) == ("room", "room", True)
    assert len(result.route) == result.cells
    assert max(map(max, result.path)) > 10 * max(map(max, result.route))
    assert pickle.loads(pickle.dumps(result)).path == result.path


def test_the_unit_is_the_callers_choice():
    rooms, pixels = (sokobee.solve(sokobee.load(PHOTO, unit=unit)[0]) for unit in ("room", "pixel"))
    assert pixels.unit == "pixel"
    assert pixels.cells > 10 * rooms.cells
    with pytest.raises(ValueError, match="neither room nor pixel"):
        sokobee.load(PHOTO, unit="inch")
