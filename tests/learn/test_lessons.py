"""Each step of a lesson accepts just the moves that it asks for, by the naive referees."""

from functools import cache

import pytest

from support import naive, naive_facts, naive_ultimate
from tateti.learn.lessons import lesson_steps
from tateti.learn.voice import Voice
from tateti.rules import RULES_WITH_TILES
from tateti.text.language import load_language, shipped_languages

STEPS = {step.name: step for rules in RULES_WITH_TILES for step in lesson_steps(rules)}
CENTRE = 4


@cache
def accepted(name):
    exercise = STEPS[name].exercise()
    return {move for move in exercise.position.legal_moves if exercise.judge(move).is_right}


def test_every_rule_set_with_a_tile_has_its_lessons():
    assert [step.name for step in lesson_steps("classic")] == ["win", "block", "fork"]
    assert [step.lesson for step in lesson_steps("ultimate")] == ["rules"] * 5 + ["strategy"] * 5
    assert all(lesson_steps(rules) for rules in RULES_WITH_TILES)


@pytest.mark.parametrize("code", shipped_languages())
def test_each_step_has_one_sentence_a_wrong_move_and_words_for_every_move(code):
    voice = Voice(load_language(code), you="X")
    for name, step in STEPS.items():
        exercise = step.exercise()
        assert exercise.position.turn == "X"
        assert exercise.task(voice).count(".") == 1
        assert exercise.find_answer().is_right
        assert accepted(name) < set(exercise.position.legal_moves)
        for move in exercise.position.legal_moves:
            assert exercise.comment(voice, exercise.judge(move)).endswith(".")


def winning_moves(state, side, rules):
    moves = naive.successors((state[0], side, *state[2:]), rules).items()
    return {move for move, after in moves if (naive.outcome(after, rules) or [0])[0] == side}


SOLVED_GOALS = {
    "wins": lambda after, rules: naive.lines_of(after[0], "X"),
    "blocks": lambda after, rules: not winning_moves(after, "O", rules),
    "forks": lambda after, rules: len(winning_moves(after, "X", rules)) > 1,
    "makes no line": lambda after, rules: not naive.lines_of(after[0], "X"),
    "forces a line": lambda after, rules: all(
        naive.lines_of(then[0], "O") for then in naive.successors(after, rules).values()
    ),
}


@pytest.mark.parametrize(
    ("name", "goal"),
    [
        ("win", "wins"),
        ("block", "blocks"),
        ("fork", "forks"),
        ("avoid_line", "makes no line"),
        ("leave_line", "forces a line"),
        ("slide", "wins"),
        ("slide_block", "blocks"),
        ("faded", "wins"),
        ("fading_threat", "blocks"),
    ],
)
def test_on_a_small_board_the_right_moves_are_those_that_do_as_asked(name, goal):
    position = STEPS[name].exercise().position
    moves = naive.successors(naive.state_from(str(position)), position.rules).items()
    assert accepted(name) == {m for m, after in moves if SOLVED_GOALS[goal](after, position.rules)}


def they_can_win_the_centre(state, move):
    after = naive_ultimate.after(state, move)
    replies = (naive_ultimate.after(after, reply) for reply in naive_ultimate.legal_moves(after))
    return any(naive_ultimate.large(grid)[CENTRE] == "O" for grid, _, _ in replies)


ULTIMATE_GOALS = {
    "send": lambda state, move: naive_ultimate.after(state, move)[2] == 2,
    "win_board": lambda state, move: naive_facts.wins_board(state[0], move, "X"),
    "closed": lambda state, move: state[2] is None and naive_facts.wins_board(state[0], move, "X"),
    "large_line": lambda state, move: naive_ultimate.outcome(naive_ultimate.after(state, move)),
    "drawn": lambda state, move: naive_ultimate.outcome(naive_ultimate.after(state, move)),
    "stay": lambda state, move: naive_ultimate.after(state, move)[2] == state[2],
    "two": lambda state, move: "two-in-a-row" in naive_facts.gains(state, move),
    "free": lambda state, move: naive_ultimate.after(state, move)[2] is not None,
    "centre": lambda state, move: not they_can_win_the_centre(state, move),
    "line": lambda state, move: "allows-lining-up" not in naive_facts.themes(state, move),
}


@pytest.mark.parametrize("step", lesson_steps("ultimate"), ids=lambda step: step.name)
def test_in_ultimate_the_right_moves_are_those_that_do_as_asked(step):
    state, does = (
        naive_ultimate.state_from(str(step.exercise().position)),
        ULTIMATE_GOALS[step.name],
    )
    assert accepted(step.name) == {m for m in naive_ultimate.legal_moves(state) if does(state, m)}
    if last_move := step.last_move:
        cell = naive_ultimate.CELLS.index(last_move)
        sent_to = naive_ultimate.BOARDS[naive_facts.BOARD_OF[last_move]].index(cell)
        assert state[0][cell] == "O"
        assert state[2] == (sent_to if naive_ultimate.large(state[0])[sent_to] == "." else None)
