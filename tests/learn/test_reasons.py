"""Every fact about a move in Ultimate is checked against the naive referee, on random games."""

import random
from collections import Counter
from functools import cache

import pytest

from support import games
from support import naive_ultimate as naive
from support.naive import LINES, OTHER
from tateti import Position
from tateti.learn.reasons import IS_GOOD, Fact, Reason, facts_about, find_reasons, move_to_compare
from tateti.players.ratings import RatedMove
from tateti.text.language import load_language, shipped_languages

ENGLISH = load_language("en")
BOARD_OF = {
    naive.CELLS[cell]: number for number, board in enumerate(naive.BOARDS) for cell in board
}


@cache
def cases():
    """Return a position and one of its moves, for about 5,700 positions."""
    rng = random.Random(1)
    played = [naive.random_game(rng) for _ in range(50)] + games.ultimate_games()
    return [(state, rng.choice(naive.legal_moves(state))) for game in played for state in game[:-1]]


def position_of(state):
    return Position(naive.text_of(state), rules="ultimate")


def with_piece(grid, move, side):
    cell = naive.CELLS.index(move)
    return grid[:cell] + side + grid[cell + 1 :]


def nine(grid, board):
    return "".join(grid[cell] for cell in naive.BOARDS[board])


def wins_board(grid, move, side):
    return naive.result(nine(with_piece(grid, move, side), BOARD_OF[move])) == side


def twos(marks, side):
    """Return the lines in which a side has two, and the third is free."""
    return {line for line in LINES if sorted(marks[at] for at in line) == [".", side, side]}


def gains(state, move):
    """Return what a move does at once, by trying it and looking at the boards."""
    grid, side, _ = state
    board, after = BOARD_OF[move], with_piece(grid, move, side)
    large, large_after = naive.large(grid), naive.large(after)
    if_theirs = large[:board] + OTHER[side] + large[board + 1 :]
    claims = {
        "wins_game": naive.result(large_after) == side,
        "wins_board": large_after[board] == side,
        "lines_up_boards": twos(large_after, side) - twos(large, side),
        "blocks_large_line": large_after[board] != "." and naive.result(if_theirs) == OTHER[side],
        "blocks_small_line": wins_board(grid, move, OTHER[side]),
        "threatens_board": large_after[board] == "."
        and twos(nine(after, board), side) - twos(nine(grid, board), side),
    }
    return {kind for kind, holds in claims.items() if holds}


def can_win_a_board(state):
    return any(wins_board(state[0], move, state[1]) for move in naive.legal_moves(state))


def true_kinds(state, move):
    after = naive.after(state, move)
    replies = naive.legal_moves(after)
    of_replies = {kind for reply in replies for kind in gains(after, reply)}
    claims = {
        "allows_game": "wins_game" in of_replies,
        "allows_board": "wins_board" in of_replies,
        "allows_lining_up": "lines_up_boards" in of_replies,
        "allows_block": "blocks_small_line" in of_replies,
        "keeps_in_board": after[2] == BOARD_OF[move],
        "allows_keeping": any(naive.after(after, r)[2] == BOARD_OF[r] for r in replies),
        "free_choice": len({BOARD_OF[reply] for reply in replies}) > 1,
        "sends_nowhere": after[2] is not None and not of_replies,
        "forces_board": replies and all(can_win_a_board(naive.after(after, r)) for r in replies),
    }
    return gains(state, move) | {kind for kind in claims if claims[kind]}


def check_places(state, move, fact):
    """Check that the cells and boards of a fact are the ones that make it true."""
    after = naive.after(state, move)
    reply_gains = {
        "allows_game": "wins_game",
        "allows_board": "wins_board",
        "allows_lining_up": "lines_up_boards",
        "allows_block": "blocks_small_line",
    }
    if fact.kind in reply_gains:
        (reply,) = fact.cells
        assert reply in naive.legal_moves(after)
        assert reply_gains[fact.kind] in gains(after, reply)
        assert fact.boards[0] == BOARD_OF[reply]
    elif fact.kind == "allows_keeping":
        assert naive.after(after, fact.cells[0])[2] == fact.boards[0] == BOARD_OF[fact.cells[0]]
    elif fact.kind in ("free_choice", "sends_nowhere", "forces_board"):
        assert set(fact.boards) == {BOARD_OF[reply] for reply in naive.legal_moves(after)}
    else:
        assert fact.cells[0] == move
        assert fact.boards[0] == BOARD_OF[move]

    side, other = state[1], OTHER[state[1]]
    rest_of_the_line = {
        "wins_game": side + side,
        "blocks_large_line": other + other,
        "allows_game": other + other,
        "lines_up_boards": "." + side,
        "allows_lining_up": "." + other,
    }
    if fact.kind in rest_of_the_line:
        large = naive.large(after[0])
        assert tuple(sorted(fact.boards)) in LINES
        assert "".join(sorted(large[b] for b in fact.boards[1:])) == rest_of_the_line[fact.kind]
    if fact.kind == "blocks_small_line":
        assert [state[0][naive.CELLS.index(cell)] for cell in fact.cells] == [".", other, other]


def test_each_fact_is_found_exactly_when_it_is_true(sweep):
    found = Counter()
    for state, move in sweep(cases(), 600):
        facts = facts_about(position_of(state), move)
        assert set(facts) == true_kinds(state, move), (naive.text_of(state), move)
        for fact in facts.values():
            check_places(state, move, fact)
        found.update(facts.keys())
    assert set(found) == set(IS_GOOD)


def test_a_reason_is_true_of_one_move_and_not_of_the_other(sweep):
    rng, explained = random.Random(0), 0
    for state, better in sweep(cases(), 150):
        worse = rng.choice(naive.legal_moves(state))
        for reason in find_reasons(position_of(state), better, worse):
            kind = reason.fact.kind
            assert reason.move == (better if IS_GOOD[kind] else worse)
            assert kind in true_kinds(state, reason.move)
            assert kind not in true_kinds(state, reason.compared_with)
            explained += 1
    assert explained > 50


# X has d4 and e4 in the centre board, and is to play there.
X_TO_PLAY_IN_THE_CENTRE = "d4 a1 b1 e2 e4 d2 a5 b5"


@pytest.mark.parametrize(
    ("better", "worse", "code", "sentence"),
    [
        ("f4", "f6", "en", "Unlike f6, f4 wins the centre board."),
        ("f4", "f6", "es", "A diferencia de f6, f4 gana el tablero central."),
    ],
)
def test_a_reason_names_the_board(better, worse, code, sentence):
    position = games.game(X_TO_PLAY_IN_THE_CENTRE, rules="ultimate").position
    assert find_reasons(position, better, worse)[0].describe(load_language(code)) == sentence


@pytest.mark.parametrize(
    ("board", "name"), [(0, "top left"), (2, "top right"), (3, "left"), (7, "bottom")]
)
def test_the_opponent_is_called_by_a_name_if_there_is_one(board, name):
    reason = Reason("d4", "e5", Fact("allows_board", (), (board,)))
    assert reason.describe(ENGLISH, "Ana") == f"Unlike e5, d4 lets Ana win the {name} board."
    assert reason.describe(ENGLISH) == f"Unlike e5, d4 lets the opponent win the {name} board."


@pytest.mark.parametrize("code", shipped_languages())
@pytest.mark.parametrize("kind", IS_GOOD)
def test_every_fact_has_a_short_sentence(code, kind):
    sentence = Reason("d4", "e5", Fact(kind, (), (6,))).describe(load_language(code))
    assert len(sentence) <= 100
    assert " a el " not in sentence
    assert " de el " not in sentence


def test_other_rules_have_no_such_reasons():
    assert find_reasons(Position("XX./OO./... X"), "c1", "c3") == []


@pytest.mark.parametrize(
    ("chances", "rival"),
    [([0.6, 0.59, 0.5, 0.4], "c1"), ([0.6, 0.58, 0.59], "c1"), ([0.6], None)],
)
def test_a_move_is_compared_with_the_best_that_is_clearly_worse(chances, rival):
    moves = zip(["a1", "b1", "c1", "d1"], chances, strict=False)
    ratings = {move: RatedMove(move, chance, None, 1, 1, (move,)) for move, chance in moves}
    assert move_to_compare("a1", ratings) == rival
