"""What is particular to vanishing. The conformance suite covers its every position."""

import json
import pickle
from collections import Counter

import pytest

from support import games, naive
from tateti import InvalidPositionError, Position, analyse, search

CIRCLE = "a1 b1 c1 b2 b3 c3 a2 a3"  # each cell is empty again by the time that it comes round


def vanishing(text=None):
    return Position(text, rules="vanishing")


def test_the_figures(request):
    if not request.config.getoption("--whole"):
        pytest.skip("it counts every position, which a sample cannot do; run with --whole")
    positions = games.every_position("vanishing")
    to_move = [position for position in positions if position.turn == "X"]
    best = [max(games.cached_values(position).values(), default=None) for position in to_move]
    assert len(positions) == 146_900
    assert len(to_move) == 73_450
    results = Counter(value and value.result for value in best)
    assert results == {None: 6768, "win": 45_709, "draw": 7585, "loss": 13_388}
    assert max(value.plies for value in best if value and value.result == "win") == 17


def test_the_first_player_can_force_a_win_from_an_edge():
    values = analyse(vanishing())
    assert values["b1"] == ("win", 13)
    assert values["a1"] == naive.DRAW
    assert values["b2"] == naive.DRAW


def test_the_oldest_piece_does_not_count_in_the_line():
    position = vanishing("XX./OO./X.O X a1,a2,b1,b2,a3,c3").play("c1")
    assert position["a1"] is None
    assert position.outcome is None


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("xo. .x. ..o x A1,B1,B2,C3", "XO./.X./..O X a1,b1,b2,c3"),
        ("XO./.X./..O b2, b1, a1, c3", "XO./.X./..O X b2,b1,a1,c3"),
        ('"XO./.X./..O X a1,b1,b2,c3"', "XO./.X./..O X a1,b1,b2,c3"),
        ("XO./.X./..O b1,a1,c3,b2", "XO./.X./..O O b1,a1,c3,b2"),
        ("X../.../...", "X../.../... O a1"),
        ("XO./.../... X", "XO./.../... X a1,b1"),
        ("XO./.../... O", "XO./.../... O b1,a1"),
        (".../.../... O", ".../.../... O"),
    ],
)
def test_the_order_of_the_pieces_is_read(text, meant):
    position = vanishing(text)
    assert str(position) == meant
    assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XO./.X./... O", "order in which"),
        ("XO./.X./... O a1,b1", "each piece"),
        ("XO./.X./... O a1,b1,a1", "each piece"),
        (".../.../... X a1", "each piece"),
        ("XO./.X./... O a1,b2,b1", "take turns"),
        ("XO./.X./..O O a1,b1,b2,c3", "just moved"),
        ("XOX/OXO/.X. O a1,b1,c1,a2,b2,c2,b3", "more than three"),
        ("XXX/OO./O.. X a1,a2,b1,b2,c1,a3", "already has three"),
    ],
)
def test_a_wrong_order_is_refused(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        vanishing(text)


def test_ages_are_part_of_a_repetition():
    assert vanishing("XO./.X./... O a1,b1,b2") != vanishing("XO./.X./... O b2,b1,a1")
    game = games.game(f"{CIRCLE} {CIRCLE} a1 b1 c1 b2 b3", rules="vanishing")
    assert game.outcome is None
    assert game.values()["c3"] == naive.DRAW
    assert games.played(game, "c3").outcome == (None, ())


def test_it_has_no_tree():
    with pytest.raises(ValueError, match="vanishing has no finite tree"):
        search(vanishing())


def test_the_order_joins_its_position_on_the_command_line(tateti):
    words = ["XO./.X./..O", "X", "a1,b1,b2,c3"]
    out = tateti("analyse", "--rules", "vanishing", "--json", *words).out
    assert json.loads(out)["position"] == " ".join(words)


def test_the_terminal_says_which_piece_goes_next(tateti):
    moves = "\n".join(CIRCLE.split()[:6])
    out = tateti("text", "--rules", "vanishing", "--mode", "two-players", stdin=moves).out
    assert out.count("goes next") == 1
    assert "The piece on a1 goes next." in out
