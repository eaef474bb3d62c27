import random

import pytest

from tateti import InvalidPositionError, Position
from tateti.position import empty_board
from tateti.rules import RULES
from tateti.ui.screens.draft import BoardDraft


@pytest.mark.parametrize("rules", RULES)
def test_an_untouched_draft_is_its_position(rules, sweep):
    rng, position = random.Random(0), Position(rules=rules)
    for _ in sweep(range(300), 70):
        assert BoardDraft(position).position() == position
        moves = position.legal_moves
        position = position.play(rng.choice(moves)) if moves else Position(rules=rules)


def clicked(cells, rules):
    draft = BoardDraft(Position(rules=rules))
    for cell in cells.split():
        draft.cycle(cell)
    return draft


def test_each_sides_pieces_are_as_old_as_their_clicks():
    draft = clicked("c3 a1 b2 b2 a3 a3", "vanishing")
    assert str(draft.position()) == "X../.O./O.X X c3,b2,a1,a3"
    draft.choose_turn("O")
    assert str(draft.position()) == "X../.O./O.X O b2,c3,a3,a1"


@pytest.mark.parametrize("clicks", ["a1 b2 b2", "b2 b2 a1", "c3 a1 b2 b2 c3 c3"])
@pytest.mark.parametrize("first", "XO")
def test_with_level_sides_whoever_began_moves_whatever_the_order_of_the_clicks(clicks, first):
    draft = BoardDraft(Position())
    draft.choose_turn(first)
    for cell in clicks.split():
        draft.cycle(cell)
    assert str(draft.position()) == f"X../.O./... {first}"


@pytest.mark.parametrize("rules", ["classic", "ultimate"])
@pytest.mark.parametrize("first", "XO")
def test_a_game_entered_move_by_move_gives_its_positions(rules, first, sweep):
    rng = random.Random(0)
    for _ in sweep(range(10), 2):
        draft = BoardDraft(position := empty_board(first, rules))
        while position.legal_moves:
            move = rng.choice(position.legal_moves)
            for _ in range(1 if position.turn == "X" else 2):
                draft.cycle(move)
            position = position.play(move)
            assert draft.position() == position


def test_uneven_sides_are_blamed_on_their_counts():
    with pytest.raises(InvalidPositionError, match="X has 3 pieces and O has 0"):
        clicked("a1 b2 a3", "vanishing").position()
