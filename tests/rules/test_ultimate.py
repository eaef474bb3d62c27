"""Ultimate's positions cannot be listed, so it meets the naive referee on seeded random games."""

import pickle
import random
from collections import Counter

import pytest

from support import games
from support import naive_ultimate as naive
from tateti import IllegalMoveError, InvalidPositionError, Position, analyse, best_move, search
from tateti.position import boards_to_play, move_of_digits
from tateti.rules import _ultimate

EMPTY = "/".join(["." * 9] * 9)


def ultimate(text=None):
    return Position(text, rules="ultimate")


def grid(fields, x="", o=""):
    marks = dict.fromkeys(x.split(), "X") | dict.fromkeys(o.split(), "O")
    return f"{''.join(marks.get(cell, '.') for cell in naive.CELLS)} {fields}"


def test_the_move_counts():
    counts = [_ultimate.count_sequences(bytes(81), 1, 9, length) for length in range(1, 8)]
    assert counts == [81, 720, 6336, 55_080, 473_256, 4_020_960, 33_782_544]


def test_random_games_agree_with_the_naive_referee(sweep):
    winners = Counter()
    for states in sweep(games.ultimate_games(), 10):
        position = ultimate(naive.text_of(states[0]))
        for state, following in zip(states, [*states[1:], None], strict=True):
            assert str(position) == naive.text_of(state)
            assert ultimate(str(position)) == position
            assert list(position.legal_moves) == naive.legal_moves(state)
            assert position.outcome == naive.outcome(state)
            if following:
                (move,) = (
                    c for c, a, b in zip(naive.CELLS, state[0], following[0], strict=True) if a != b
                )
                position = position.play(move)
        winners[position.outcome.winner] += 1
    assert winners.keys() == {"X", "O", None}


def test_by_majority_only_a_full_large_board_with_no_line_ends_differently():
    endings = Counter()
    for states in games.ultimate_games():
        for state in states[-3:]:
            position = Position(naive.text_of(state), rules="ultimate-majority")
            assert list(position.legal_moves) == naive.legal_moves(state)
            assert position.outcome == naive.outcome(state, by_majority=True)
        if naive.outcome(state) == (None, ()):
            endings[{None: "draw", position.turn: "last move loses"}.get(position.outcome[0])] += 1
    assert endings.keys() == {"draw", "last move loses", None}


def test_the_notation():
    position = ultimate().play("E5")
    rows = (
        "........./........./........./........./....X..../........./........./........./........."
    )
    assert str(position) == f"{rows} O 5"
    assert position["e5"] == "X"
    assert position["i9"] is None
    assert ultimate(f"{rows.lower().replace('/', chr(10))}\n5") == position
    assert pickle.loads(pickle.dumps(position)) == position
    assert eval(repr(position)) == position
    assert ultimate(EMPTY) == ultimate()
    assert boards_to_play(position) == (4,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XO./.X./... O", "9 rows of 9"),
        (EMPTY.replace("./.", "/..", 1), "9 rows of 9"),
        (grid("O 0", "e5"), "'0' is not a cell"),
        (grid("O", "e5"), "End with the board"),
        (grid("X 5", "e5"), "X has more pieces"),
        (grid("O 5", "e5 a1"), "differ by one"),
        (grid("O 1", "e5"), "can have led here"),
        (grid("O *", "e5"), "can have led here"),
        (grid("X 5"), "can have led here"),
        (grid("X 1", "a1 b1 c1", "d1 g1 a4"), "Board 1 is closed"),
        (grid("X *", "a1 b1 c1", "a2 b2 c2"), "after it had been won"),
        (grid("X *", "a1 b1 c1 a3 b3 c3", "d1 g1 a4 d4 g4 a7"), "after it had been won"),
        (
            grid("X *", "a1 b1 c1 d1 e1 f1 g1 h1 i1", "a4 b5 d4 e5 g4 h5 a7 b8 d7"),
            "X already has three",
        ),
    ],
)
def test_an_impossible_position_is_refused(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        ultimate(text)


def test_any_text_is_refused_or_is_the_position_that_it_shows(sweep):
    rng, read, tries = random.Random(0), 0, sweep(range(4000), 1000)
    seeds = [naive.text_of(state) for states in games.ultimate_games() for state in states]
    for _ in tries:
        text = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 2)):
            at = rng.choice([rng.randrange(len(text)), len(text) - rng.randint(1, 4)])
            text[at : at + rng.randint(0, 1)] = rng.choice([*"XO./ *159\0²\u0665😀", ""])
        try:
            position = ultimate("".join(text))
        except InvalidPositionError as error:
            message = str(error)
        else:
            read, message = read + 1, str(position)
            state = naive.state_from(message)
            assert list(state[0]) == [mark for mark in text if mark in "XO."][:81]
            assert list(position.legal_moves) == naive.legal_moves(state)
            assert bool(position.legal_moves) != bool(position.outcome)
            for move in position.legal_moves[:1]:
                assert ultimate(str(position.play(move))) == position.play(move)
        assert message.isprintable()
    assert read > 0.075 * len(tries)


@pytest.mark.parametrize(
    ("text", "move", "cause"),
    [
        (grid("O 5", "e5"), "a1", "sent you to board 5"),
        (grid("O 5", "e5"), "e5", "e5 is already taken"),
        (grid("O 5", "e5"), "j1", "from a1 to i9"),
        (grid("X *", "a1 b1 c1", "d1 g1 a4"), "b2", "has been won"),
        (grid("O *", "a1 c1 a2 b3 c3", "b1 b2 c2 a3"), "a1", "is full"),
    ],
)
def test_a_refused_move_says_why(text, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        ultimate(text).play(move)


def test_a_digit_picks_the_cell_or_first_the_board():
    assert move_of_digits(ultimate(), "3") is None
    assert move_of_digits(ultimate(), "37") == "g3"
    assert move_of_digits(ultimate().play("e5"), "1") == "d4"


@pytest.mark.parametrize("function", [analyse, best_move, search])
def test_the_exact_functions_point_to_estimate(function):
    with pytest.raises(ValueError, match="estimate"):
        function(ultimate())
