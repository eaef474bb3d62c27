import copy
import pickle

import pytest

import tateti
from tateti import IllegalMoveError, InvalidPositionError, Outcome, Position


def test_the_public_names():
    assert set(tateti.__all__) == {
        *("Position", "Outcome", "Value", "Search", "InvalidPositionError", "IllegalMoveError"),
        *("best_move", "analyse", "choose_move", "search", "estimate", "Estimate"),
    }


@pytest.mark.parametrize("rules", ["classic", "misere", "three-pieces"])
def test_it_round_trips(rules):
    position = Position("XO./.X./... O", rules=rules)
    copies = [eval(repr(position)), copy.copy(position), copy.deepcopy(position)]
    copies += [pickle.loads(pickle.dumps(position, protocol)) for protocol in range(6)]
    assert set(copies) == {position}


def test_it_is_equal_by_cells_side_and_rules():
    same = [Position(), Position("........."), Position("... ... ... x")]
    others = [Position("......... O"), Position(rules="misere"), Position().play("a1")]
    assert len({*same, *others, ".../.../... X"}) == 5


def test_it_is_immutable():
    position = Position()
    assert position.play("B2")["b2"] == "X"
    assert position["B2"] is None
    for name in ("turn", "rules", "outcome", "anything"):
        with pytest.raises(AttributeError):
            setattr(position, name, "O")


def test_a_win_with_the_ninth_move_is_not_a_draw():
    position = Position()
    for move in ["a1", "b1", "a2", "c1", "b3", "b2", "c2", "c3", "a3"]:
        position = position.play(move)
    assert position.outcome == Outcome("X", ("a1", "a2", "a3"))


def test_wrong_arguments_are_named():
    with pytest.raises(ValueError, match="'gomoku'; choose from classic, misere, three-pieces"):
        Position(rules="gomoku")
    with pytest.raises(TypeError, match="bytes"):
        Position(b".........")
    with pytest.raises(KeyError, match="d4"):
        Position()["d4"]


@pytest.mark.parametrize("kind", [IllegalMoveError, InvalidPositionError])
def test_the_errors_are_ordinary_value_errors(kind):
    error = pickle.loads(pickle.dumps(kind.because("move.over")))
    assert isinstance(error, ValueError)
    assert error.args == ("The game is over.",)
