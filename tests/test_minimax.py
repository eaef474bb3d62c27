"""The compiled modules refuse whatever Python should never have sent."""

import pytest

from tateti import _minimax
from tateti.players import _traps
from tateti.rules import _three_pieces

TAKING_A_STATE = [
    lambda cells, player: _minimax.solve(cells, player, False, "cached"),
    lambda cells, player: _minimax.record(cells, player, False, "minimax"),
    _traps.winning_chances,
    _three_pieces.legal_moves,
    _three_pieces.state_number,
    lambda cells, player: _minimax.score_moves(cells, player, False, 9),
]
TAKING_A_BOARD = [_minimax.line_owner, _minimax.is_filled]
TAKING_A_BOARD += [lambda cells, call=call: call(cells, 1) for call in TAKING_A_STATE]


@pytest.mark.parametrize("call", TAKING_A_BOARD)
@pytest.mark.parametrize("cells", [None, b"", bytes(8), bytes(10), b"\3" * 9, b"\xff" * 9, "." * 9])
def test_a_bad_board_is_refused(call, cells):
    with pytest.raises((ValueError, TypeError)):
        call(cells)


@pytest.mark.parametrize("call", TAKING_A_STATE)
@pytest.mark.parametrize("player", [0, 3, -1, 2**70, None])
def test_a_bad_player_is_refused(call, player):
    with pytest.raises((ValueError, TypeError, OverflowError)):
        call(bytes(9), player)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: _minimax.solve(b"\1\1\1\2\2\0\0\0\0", 2, False, "minimax"), "over"),
        (lambda: _minimax.solve(bytes(9), 1, False, "negamax"), "method"),
        (lambda: _minimax.solve(bytes(9), 1, False, None), "method"),
        (lambda: _three_pieces.legal_moves(b"\1\0\1\0\1\0\0\1\0", 1), "three-pieces"),
        (lambda: _three_pieces.state_number(b"\2\2" + bytes(7), 1), "three-pieces"),
        (lambda: _three_pieces.build_graph().solve([-1]), "state"),
        (lambda: _minimax.score_moves(bytes(9), 1, False, 0), "horizon"),
        (lambda: _three_pieces.are_joined(0, 9), "cell"),
    ],
)
def test_what_cannot_be_searched_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
