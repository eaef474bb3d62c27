import array
import enum
import random
from functools import cache

import pytest

from support import forms, games
from tateti import InvalidPositionError, Position

FORMS = forms.ONE_LINE | forms.DRAWN | forms.DOUBTFUL
EXAMPLE = "XO./.X./... O"


class Mark(enum.StrEnum):
    CROSS = "X"


class Array:
    """Stands in for a NumPy array, with only what the reader uses."""

    ndim = 2

    def tolist(self):
        return [[1.0, -1.0, 0.0], [-0.0, 1.0, 0.0], [0.0, 0.0, 0.0]]


def read(text):
    try:
        return Position(text)
    except InvalidPositionError as error:
        return str(error)


def is_in_the_last_field(text, with_side):
    """Say whether the side to move follows an unwritten last cell, and so could be that cell."""
    return with_side[len(text)] == " " and text.rstrip(" ")[-1] in ",;|\t"


def check_form(name, positions):
    """Check that each position, written in this form, is read back or, if doubtful, refused."""
    for position in positions:
        cells = str(position)[:11].replace("/", "")
        text = FORMS[name](cells)
        found = read(text)
        assert found == Position(cells) or (name in forms.DOUBTFUL and isinstance(found, str)), text
        for written in forms.with_side(name, text, position.turn):
            found = read(written)
            may_be_refused = isinstance(found, str) and (
                name in forms.DOUBTFUL or is_in_the_last_field(text, written)
            )
            assert found == position or may_be_refused, written


@cache
def with_blanks(*counts):
    positions = games.every_position("classic").items()
    return [position for position, (cells, _) in positions if cells.count(".") in counts]


def test_every_form_gives_the_position_that_was_written():
    rng = random.Random(0)
    kinds = [
        with_blanks(0),
        with_blanks(1),
        with_blanks(2, 3, 4),
        with_blanks(5, 6, 7),
        with_blanks(8, 9),
    ]
    for name in FORMS:
        check_form(name, [rng.choice(positions) for positions in kinds])


@pytest.mark.parametrize("name", ["flat '\\t' ''", "flat ',' ''", "rows '|' ' '", "spaced rows"])
def test_one_blank_never_lets_the_side_pass_for_a_piece(name, sweep):
    check_form(name, sweep(with_blanks(1), 60))


def test_a_trimmed_drawing_is_never_another_position():
    rng = random.Random(0)
    sample = rng.sample(with_blanks(1, 2, 3), 3) + rng.sample(with_blanks(4, 5, 6, 7), 3)
    boards = [str(position)[:11].replace("/", "") for position in sample]
    for cells in [*boards, "XO.OX.X.O", "XO..X...O", "XO.OX...X", ".X..O...X", ".X..O..X."]:
        drawings = [text for write in FORMS.values() if "\n" in (text := write(cells))]
        for text in set().union(*map(forms.trimmings, drawings)):
            found = read(text)
            assert isinstance(found, str) or found == Position(cells), text


def test_every_position_as_a_spreadsheets_row(sweep):
    for position in sweep(games.every_position("classic"), 500):
        marks = str(position).replace("/", "").replace(" ", "")
        assert Position("\t".join(forms.blanked(marks, ""))) == position


@pytest.mark.parametrize(
    ("board", "position"),
    [
        ("X|O|X/O| |X/O|X|O X", "XOX/O.X/OXO X"),
        ("X\tO\tX/O\t\tX/O\tX\tO X", "XOX/O.X/OXO X"),
        ("X\tO\tX\tO\t\tX\tO\tX\tO\tX", "XOX/O.X/OXO X"),
        (",X,O,O,O,X,X,X,O,X", ".XO/OOX/XXO X"),
        ("X,O,X,,O,,X,,", "XOX/.O./X.. O"),
        ('"XOX/.O./X.. O"', "XOX/.O./X.. O"),
        ('["XO ", " X ", "   "]', EXAMPLE),
        ("[[1,2,0],[0,1,0],[0,0,0]]", EXAMPLE),
        ("120010000", EXAMPLE),
        ('"XO  X    "', EXAMPLE),
        (["X O  ", "  X  ", "     "], EXAMPLE),
        (["X O   ", "  X   ", "      "], EXAMPLE),
        ("X | O |  \n---------\n  | X |  \n---------\n  |   |  ", EXAMPLE),
        ("X | O |  \n---+---+---\n  | X |  \n---+---+---\n  |   |  ", EXAMPLE),
        ("[[X, O, EMPTY], [EMPTY, X, EMPTY], [EMPTY, EMPTY, EMPTY]]", EXAMPLE),
        ("XO./.../... turno O", "XO./.../... O"),
        ("---------", ".../.../... X"),
        ("\u201cXO./.X./…\u201d", EXAMPLE),
        ("Position('XO./.X./... O')", EXAMPLE),
        ("1.000e+00 2.000e+00 0 0 1 0 0 0 0", EXAMPLE),
        (["XO ", " X ", "   "], EXAMPLE),
        ([[1, 2, 0], [0, 1, 0], [0, 0, 0]], EXAMPLE),
        ((1, -1, 0, 0, 1, 0, 0, 0, 0), EXAMPLE),
        ([[Mark.CROSS, "o", None], (None, "X", None), [None] * 3], EXAMPLE),
        (["X", "O", 3, 4, "X", 6, 7, 8, 9], EXAMPLE),
        (["XO.", "...", "...", "O"], "XO./.../... O"),
        (array.array("b", [1, 2, 0, 0, 1, 0, 0, 0, 0]), EXAMPLE),
        (Array(), EXAMPLE),
    ],
)
def test_it_is_read_as_its_writer_meant(board, position):
    assert str(Position(board)) == position


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("X0X/.0./X..", "0 is not a piece"),
        ("OOO/XXX/...", "Both sides"),
        ([1, 0, None, *[None] * 6], "0 is not a piece"),
        ([1, 2, -1, *[0] * 6], "1 and 2, or as 1 and -1"),
        ("X,O,4,3,5,6,7,8,9", "its own"),
        ("X2./.../...", "its own"),
        ([True, *[False] * 8], "'true'"),
        ("25,X,O,,,X,,,", "'25' is not a cell"),
        ([1.5, *[0] * 8], "'1.5'"),
        ("x,o,b,b,x,b,b,b,b,negative", "not 'negative'"),
        ("1,2,0,0,1,0,0,0,0,1", "not '1'"),
        ("X,O,,,X,,,", "3 rows of 3"),
        (",X,O,,,X,,,,", "can be counted"),
        ("X O X O X  O X O X", "can be counted"),
        ("X|O|X/O| |./O|X|O X", "may or may not be a cell"),
        ("XO..X... O", "has 8"),
        ("XO./.X/... O", "has 8"),
        ("X|O|X\n-+-+-\nO|X|O", "3 rows"),
        ("XO./.X./... O\nX to move", "Both X and O"),
        ('"XO./.X./...', '"'),
        ([[1, 2], [0, 1, 0], [0, 0, 0, 0]], "3 cells"),
        (["X", "O", "X"], "3 cells"),
        ([], "has 0"),
        (range(10**9), "has 1000000000"),
        ("[" * 1000, "can be counted"),
        ("." * 2001, "at most 2000"),
    ],
)
def test_it_is_refused_with_the_cause(board, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Position(board)


@pytest.mark.parametrize(
    "board",
    ["XOX/ O /X O", "XO / X /   ", "XO  X    ", "XO \n X \n   ", "X O\nO X\nX   O", " X | O | X "],
)
def test_a_space_is_no_cell_outside_separators_and_quotes(board):
    with pytest.raises(InvalidPositionError, match=r"Write \. for each empty cell"):
        Position(board)


def test_a_list_that_holds_itself_is_refused():
    board = []
    board.append(board)
    with pytest.raises(InvalidPositionError, match="A list"):
        Position(board)


@pytest.mark.parametrize("board", [5, {"a1": "X"}, {1, 2}, bytearray(9)])
def test_other_types_are_named(board):
    with pytest.raises(TypeError, match=type(board).__name__):
        Position(board)


def test_a_last_field_follows_any_form():
    position = Position("[[1,2,0],[0,1,0],[0,0,2]] a1,b1,b2,c3", rules="vanishing")
    assert str(position) == "XO./.X./..O X a1,b1,b2,c3"


def test_a_damaged_form_is_a_position_or_a_printable_refusal(sweep):
    rng = random.Random(0)
    seeds = [write("XOX.O.X..") for write in FORMS.values()]
    for _ in sweep(range(4000), 1000):
        text = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.randint(0, 2)] = rng.choices("XO.0-1|,\t\n \"'[]{=\\²\ud800", k=1)
        assert str(read("".join(text))).isprintable()
