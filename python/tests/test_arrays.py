import numpy as np
import pytest

import sokobee
from boards import CORRIDOR, HEXOBAN
from sokobee import arrays

LEVEL = sokobee.Puzzle("#######\n#+$ *$#\n#  .  #\n#######")
FORMS = [(arrays.to_gym, arrays.from_gym), (arrays.to_jumanji, arrays.from_jumanji)]


def test_the_numbers_of_each_environment():
    assert [layer[1].tolist() for layer in arrays.to_gym(LEVEL)] == [
        [0, 5, 4, 1, 3, 4, 0],
        [0, 2, 1, 1, 2, 1, 0],
    ]
    assert [layer[1].tolist() for layer in arrays.to_jumanji(LEVEL)] == [
        [0, 3, 4, 0, 4, 4, 0],
        [1, 2, 0, 0, 2, 0, 1],
    ]
    assert arrays.from_jumanji(np.stack(arrays.to_jumanji(LEVEL), axis=-1)) == LEVEL
    assert arrays.to_actions("uRdl", "jumanji").tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize(("write", "read"), FORMS)
@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", ">i4", "i8", "u8"])
def test_any_integer_type_and_memory_order(write, read, dtype):
    def strided(layer):
        return layer.repeat(2, axis=-1)[..., ::2]

    for levels in (LEVEL, [LEVEL, LEVEL.after("d")]):
        for arrange in (np.ascontiguousarray, np.asfortranarray, strided):
            assert read(*(arrange(layer.astype(dtype)) for layer in write(levels))) == levels


def test_gyms_fixed_layer_tells_where_a_box_stands():
    state, fixed = arrays.to_gym(LEVEL)
    swapped = np.where(np.isin(state, (3, 4)), 7 - state, state)
    assert arrays.from_gym(swapped, fixed) == LEVEL


@pytest.mark.parametrize("number", [-1, 6, 257])
def test_one_bad_board_leaves_the_batch_alone(number):
    state, fixed = (layer.astype(int) for layer in arrays.to_gym([LEVEL] * 3))
    state[1, 2, 1] = number
    assert [level.error is None for level in arrays.from_gym(state, fixed)] == [True, False, True]
    with pytest.raises(ValueError, match=r"index \(2, 1\)"):
        arrays.from_gym(state[1], fixed[1])


def test_refusals():
    state, fixed = arrays.to_gym(LEVEL)
    with pytest.raises(TypeError, match="integers"):
        arrays.from_gym(state / 2, fixed)
    with pytest.raises(ValueError, match="differ in shape"):
        arrays.from_gym(state[1:], fixed)
    with pytest.raises(ValueError, match="only a Sokoban level"):
        arrays.to_gym(sokobee.Puzzle(HEXOBAN))
    with pytest.raises(ValueError, match="only a maze"):
        arrays.distance_field(sokobee.Puzzle(CORRIDOR))
    with pytest.raises(ValueError, match="inside a wall"):
        arrays.from_maze([[0, 1]], (0, 0), (0, 1))
    with pytest.raises(ValueError, match="action 5"):
        arrays.from_actions([1, 5], "gym-sokoban")


def test_batches_of_actions():
    actions = arrays.to_actions(["uD", None, "lrr"], "ragen")
    assert actions.tolist() == [[1, 2, -1], [-1, -1, -1], [3, 4, 4]]
    assert arrays.from_actions(actions, "ragen") == ["ud", "", "lrr"]


def relaxed_distances(is_open, goal):
    field = np.full(is_open.shape, np.inf)
    field[goal] = 0
    for _ in range(is_open.size):
        framed = np.pad(field, 1, constant_values=np.inf)
        sides = [framed[:-2, 1:-1], framed[2:, 1:-1], framed[1:-1, :-2], framed[1:-1, 2:]]
        field = np.where(is_open, np.minimum(field, np.min(sides, axis=0) + 1), np.inf)
    return np.where(np.isinf(field), -1, field)


def test_distance_fields_and_routes():
    is_open = np.asfortranarray(np.random.default_rng(1).random((20, 7, 11)) < 0.75)
    is_open[:, 0, 0] = is_open[:, 6, 9] = True
    mazes = arrays.from_maze(is_open, (0, 0), (6, 9))
    fields = arrays.distance_field(mazes)
    assert (fields == [relaxed_distances(cells, (6, 9)) for cells in is_open]).all()
    for field, result in zip(fields, sokobee.solve_many(mazes), strict=True):
        assert (result.status == "solved") == (field[0, 0] >= 0)
        if result.route:
            assert field[tuple(arrays.route(result).T)].tolist() == list(
                range(result.moves, -1, -1)
            )


def test_distance_fields_of_drawings(root):
    for path in root.glob("examples/maze-*.txt"):
        (maze,) = sokobee.load(path)
        rows, columns = arrays.route(sokobee.solve(maze)).T
        assert arrays.distance_field(maze)[rows, columns].tolist() == list(range(len(rows)))[::-1]
