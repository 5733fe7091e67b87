import csv

import pytest

import sokobee
from boards import CORRIDOR, HEXOBAN, MAZE, NO_GOAL, STUCK, TWO_BOXES, crowded_hall

OVERSHOOT = "#######\n#@$ . #\n#######"


@pytest.mark.parametrize("board", [TWO_BOXES, HEXOBAN, MAZE])
def test_best_moves_lead_to_the_goal(board):
    label = sokobee.label(board)
    assert label.distance > 0
    while label.distance:
        following = [sokobee.label(label.puzzle.after(move)) for move in label.best_moves]
        assert {step.distance for step in following} == {label.distance - 1}
        label = following[-1]
    assert (label.status, label.best_moves) == ("solved", "")


def test_under_pushes_every_walk_is_optimal():
    position = sokobee.Puzzle(CORRIDOR).after("r")
    assert sokobee.label(position, objective="pushes").best_moves == "lR"
    assert sokobee.label(position, objective="pushes-moves").best_moves == "R"
    with pytest.raises(ValueError, match="no optimum"):
        sokobee.label(position, objective="any")


def test_nothing_unproved_is_labelled():
    labels = sokobee.label_many([STUCK, NO_GOAL, crowded_hall()], time=0.2)
    assert [label.status for label in labels] == ["unsolvable", "invalid", "limit"]
    assert {(label.distance, label.best_moves, label.solution) for label in labels} == {(None,) * 3}


@pytest.mark.parametrize(
    ("answer", "no_op", "expected"),
    [
        ("RR", False, {"legal": True, "solved": True, "optimum": 2, "excess": 0}),
        ("rlrr", False, {"solved": True, "excess": 2, "lost": False}),
        ("", False, {"legal": True, "solved": False, "lost": False, "excess": None}),
        ("rur", False, {"legal": False, "illegal_step": 2, "moves": 1}),
        ("rur", True, {"legal": True, "solved": True, "no_ops": 1, "excess": 1}),
        ("rrrr", False, {"illegal_step": 4, "lost": True, "losing_step": 3}),
        ("urdrurrl", True, {"solved": False, "no_ops": 4, "losing_step": 6, "moves": 8}),
    ],
)
def test_grades(answer, no_op, expected):
    grade = sokobee.grade(OVERSHOOT, answer, blocked_is_no_op=no_op)
    assert {name: getattr(grade, name) for name in expected} == expected


def test_grades_in_other_puzzles():
    assert sokobee.grade(MAZE, "udurrrrdd", blocked_is_no_op=True).excess == 3
    assert sokobee.grade(OVERSHOOT, "rlrr", objective="pushes").excess == 0
    hopeless = sokobee.grade(STUCK, "r")
    assert (hopeless.lost, hopeless.losing_step) == (True, None)


def test_every_boxoban_test_level_gets_a_proved_label(data):
    labels = sokobee.label_many(sokobee.load(data / "boxoban/unfiltered-test-000.txt"), time=60)
    assert [label.status for label in labels] == ["solved"] * 1000


def test_no_boxoban_distance_exceeds_a_known_one(data):
    with (data / "answers/boxoban-hard-000.tsv").open() as table:
        known = [int(row["fewest_moves"]) for row in csv.DictReader(table, delimiter="\t")]
    labels = sokobee.label_many(sokobee.load(data / "boxoban/hard-000.txt")[:100], time=60)
    # A few rows of the table are above the optimum, which a shorter solution shows.
    for label, moves in zip(labels, known, strict=False):
        check = sokobee.verify(label.puzzle, label.solution)
        assert check.status == "solved"
        assert check.moves == label.distance <= moves
