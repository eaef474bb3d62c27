import random
from collections import Counter

import pytest

from support import naive
from support.games import CIRCLE, PLACING, X_WINS, game, played, state_of
from tateti import IllegalMoveError, analyse


def test_two_players_undo_and_redo_one_move_also_after_the_end():
    over = game(X_WINS)
    assert over.undo_point == 4
    assert over.redo_point is None
    over.go_to(0)
    assert over.undo_point is None
    assert over.redo_point == 1
    assert over.outcome is None


@pytest.mark.parametrize(
    ("start", "moves", "at", "undo", "redo"),
    [
        (None, "a1 b2 c3 b1", 4, 2, None),
        (None, "a1 b2 c3 b1", 2, 0, 4),
        (None, "a1 b2 c3", 3, 2, None),
        (None, X_WINS, 4, 2, 5),
        ("......... O", "b2", 1, None, None),
        ("......... O", "b2 a1 c3", 3, 1, None),
    ],
)
def test_against_the_computer_they_move_between_the_persons_turns(start, moves, at, undo, redo):
    history = game(moves, start, mode="computer")
    history.go_to(at)
    assert history.undo_point == undo
    assert history.redo_point == redo


def test_a_new_move_ends_the_redo_history_but_an_illegal_one_does_not():
    history = game("a1 b2 c3")
    history.go_to(1)
    with pytest.raises(IllegalMoveError):
        history.play("a1")
    assert history.moves == ["a1", "b2", "c3"]
    history.play("B1")
    assert history.moves == ["a1", "b1"]


def test_the_third_time_is_a_draw_until_it_is_undone():
    repeated = game(f"{PLACING} {CIRCLE} {CIRCLE}", rules="three-pieces")
    assert repeated.outcome == (None, ())
    assert repeated.values() == {}
    with pytest.raises(IllegalMoveError, match="over"):
        repeated.play("a1a2")
    repeated.go_to(repeated.played - 1)
    assert repeated.outcome is None


def test_a_move_that_repeats_for_the_third_time_is_worth_a_draw():
    almost = game(f"{PLACING} {CIRCLE} {CIRCLE}", rules="three-pieces")
    almost.go_to(almost.played - 1)
    assert analyse(almost.position)["c2c3"].result != "draw"
    assert almost.values()["c2c3"] == naive.DRAW


def test_values_see_repetitions_further_ahead_too(sweep):
    rng, differed, wanted = random.Random(3), 0, len(sweep(range(2), 1))
    for _ in range(2000):
        history = game(PLACING, rules="three-pieces")
        while not history.outcome and history.played < 24:
            history.play(rng.choice(history.position.legal_moves))
        times = Counter(history.positions)
        direct = analyse(history.position)
        changed = [m for m, value in history.values().items() if value != direct[m]]
        if any(times[history.position.play(move)] < 2 for move in changed):
            twice = frozenset(state_of(position) for position in times if times[position] == 2)
            expected = naive.values(state_of(history.position), "three-pieces", twice)
            assert history.values() == expected
            differed += 1
            if differed == wanted:
                break
    assert differed == wanted


def test_a_copy_is_independent():
    original = game("a1 b2")
    assert played(original.copy(), "c3").played == 3
    assert original.moves == ["a1", "b2"]
