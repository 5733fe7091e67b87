"""Our answers, judged by other projects' own code."""

import random
import subprocess
import sys

import numpy as np
import pyarrow.parquet as pq
import reasoning_gym
from distributed import LocalCluster
from gym_sokoban.envs import SokobanEnv

import sokobee
from boards import CORRIDOR, NO_GOAL, TWO_BOXES
from sokobee import arrays


def gym_rooms(count):
    random.seed(1)
    np.random.seed(1)
    return (SokobanEnv(dim_room=(7, 7), num_boxes=2, max_steps=1000) for _ in range(count))


def position(env):
    return arrays.from_gym(env.room_state, env.room_fixed)


def test_solutions_win_in_gym_sokoban():
    for env in gym_rooms(5):
        level = position(env)
        solution = sokobee.solve(level, objective="moves").solution
        for played, action in enumerate(arrays.to_actions(solution, "gym-sokoban"), 1):
            _, _, done, info = env.step(action, observation_mode="tiny_rgb_array")
            assert np.array_equal(arrays.to_gym(level.after(solution[:played]))[0], env.room_state)
            assert done == (played == len(solution))
        assert info["all_boxes_on_target"]


def test_no_ops_are_those_of_gym_sokoban():
    for env in gym_rooms(3):
        level, actions = position(env), np.random.randint(1, 5, 40)
        infos = [env.step(action, observation_mode="tiny_rgb_array")[3] for action in actions]
        answer = arrays.from_actions(actions, "gym-sokoban")
        grade = sokobee.grade(level, answer, blocked_is_no_op=True)
        assert grade.no_ops == sum(not info["action.moved_player"] for info in infos)
        assert grade.lost == (sokobee.solve(position(env)).status == "unsolvable")


def test_solutions_score_in_reasoning_gym():
    dataset = reasoning_gym.create_dataset(
        "sokoban", size=10, seed=1, max_boxes=5, max_w=8, max_h=8
    )
    for task in dataset:
        level = sokobee.Puzzle(task["metadata"]["gamestr"], legend="reasoning-gym")
        answer = sokobee.solve(level, objective="moves", time=60).solution.upper()
        assert dataset.score_answer(answer, task) == 1
        assert dataset.score_answer(answer[:-1], task) < 1
        reference = sokobee.grade(level, task["answer"], blocked_is_no_op=True, time=60)
        assert reference.excess == len(task["answer"]) - len(answer)


def test_the_dask_example(root, tmp_path):
    levels, output = tmp_path / "levels", tmp_path / "labels"
    levels.mkdir()
    (levels / "000.txt").write_text(f"; 0\n{CORRIDOR}\n\n; 1\n{TWO_BOXES}\n")
    (levels / "001.txt").write_text(f"; 0\n{NO_GOAL}\n")
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # The scheduler serves its health checks even without a dashboard.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        line = [sys.executable, root / "examples/label_with_dask.py", levels, output]
        line += ["--scheduler", cluster.scheduler_address]
        assert "3 levels in 2 files" in subprocess.check_output(line, text=True)
        assert "0 levels in 0 files" in subprocess.check_output(line, text=True)
    assert pq.read_table(output, columns=["file", "level", "status", "moves"]).to_pydict() == {
        "file": ["000.txt", "000.txt", "001.txt"],
        "level": [1, 2, 1],
        "status": ["solved", "solved", "invalid"],
        "moves": [2, 8, None],
    }
