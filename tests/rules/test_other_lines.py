"""A rule set that changes only `lines` gets right results, values, hints, levels and reviews."""

import random

import pytest

from support import games, naive
from tateti import Position, analyse, choose_move
from tateti.learn.hints import find_hint
from tateti.learn.mistakes import judge_game
from tateti.rules import RULE_SETS
from tateti.rules.base import COLUMNS, ROWS
from tateti.rules.small_board import SmallBoard

NAME = "rows-and-columns"


class RowsAndColumns(SmallBoard):
    name = NAME
    lines = ROWS + COLUMNS


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(RULE_SETS, NAME, RowsAndColumns())


def test_results_and_values_are_the_naive_solvers(sweep):
    for state in sweep(naive.valid_states(NAME), 500):
        position = Position(naive.text_of(state), rules=NAME)
        assert position.outcome == naive.outcome(state, NAME)
        assert analyse(position) == naive.values(state, NAME)


def test_a_diagonal_does_not_end_the_game():
    assert Position("XO./OX./..X O", rules=NAME).outcome is None


def test_the_hint_wins_by_the_row_and_not_by_the_diagonal():
    start = ".O./OXO/.XX X"  # a1 completes a diagonal, and a3 a row
    assert find_hint(games.game(start=start)).move == "a1"
    assert find_hint(games.game(start=start, rules=NAME)).move == "a3"


def test_the_computer_takes_the_row_and_not_the_diagonal():
    position = Position("XX./OXO/.O. X", rules=NAME)
    assert {choose_move(position, "easy", random.Random(seed)) for seed in range(10)} == {"c1"}


def test_the_review_finds_the_row_that_was_not_blocked():
    review = judge_game(games.game("a1 b2 b1 c3 c1", rules=NAME))
    assert review.mistakes[4].better_moves == ("c1",)
