import random

import pytest

from support import naive
from tateti import InvalidPositionError, Position


@pytest.mark.parametrize(
    "text",
    [
        "XOX/.O./X.. O",
        "xox/-o-/x__ o",
        "XOX.O.X..O",
        "XOX.O.X..",
        "XOX.O.X.. O",
        "XOX/.O./X../O",
        "XOX/.O./X..O",
        "XOX|.O.|X..|O",
        "XOX, .O., X..; O",
        "  XOX\r\n.O.\r\nX..\r\n",
        "XOX\u00a0.O.\tX..",
        "X O X . O . X . .",
        "X,O,X,.,O,.,X,.,.,O",
        "X O X / . O . / X . . / O",
        "X,O,X;.,O,.;X,.,.",
        "|X|O|X|\n|.|O|.|\n|X|.|.|",
    ],
)
def test_it_is_read_as_people_type_it(text):
    assert str(Position(text)) == "XOX/.O./X.. O"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has 0"),
        ("XO", "has 2"),
        ("XOX/.O./X...", "has 10"),
        ("XOX/.O./X... O", "has 10"),
        ("XO/XOX/....", "3 cells"),
        ("XOX.O./X..", "3 cells"),
        ("X O / X O X / . . . .", "3 cells"),
        ("X,O,X,,O,.,X,.,.,O", "3 cells"),
        ("X0X/.../...", r"letter O .* \. for"),
        ("XZ./.../...", "'Z'"),
        ("X\x1b./.../...", r"'\\x1b'"),
        ("XXX/.../O..", "3 pieces and O has 1"),
        ("OOO/.../X..", "X has 1 piece and"),
        ("X../.../... X", "X has more pieces"),
        ("XXX/OO./O.. X", "X already has three"),
        ("XXX/OOO/...", "Both sides"),
    ],
)
def test_it_is_refused_with_the_reason(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Position(text)


@pytest.mark.parametrize(
    ("text", "turn"),
    [
        (".........", "X"),
        ("X........", "O"),
        ("O........", "X"),
        ("XO.......", "X"),
        ("XXXOO.O..", "O"),
        ("OOOXX.X..", "X"),
    ],
)
def test_the_side_to_move_when_none_is_given(text, turn):
    assert Position(text).turn == turn


def test_any_text_round_trips_or_is_refused(sweep):
    rng = random.Random(0)
    seeds = [naive.text_of(state) for state in naive.valid_states("classic")]
    alphabet = "XOxo.-_/|,; \t\n0" * 3 + "a{}%\\\0\x85\u2028\ud800ßñ😀"
    read, tries = 0, sweep(range(4000), 1000)
    for _ in tries:
        text = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.randint(0, 1)] = rng.choices(alphabet, k=rng.randint(0, 2))
        try:
            position = Position("".join(text))
        except InvalidPositionError as error:
            message = str(error)
        else:
            read += 1
            message = str(position)
            typed = [char for char in "".join(text).upper() if char in "XO.-_"]
            cells = [position[column + row] for row in "123" for column in "abc"]
            assert cells == [char if char in "XO" else None for char in typed[:9]]
            assert Position(message) == position
        assert message.isprintable()
    assert read > 0.025 * len(tries)
