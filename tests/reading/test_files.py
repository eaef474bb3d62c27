import itertools
import json
import random

import pytest

from support import forms, games, naive_ultimate
from support.forms import read
from tateti import Position
from tateti.position import remark
from tateti.reading.files import read_stream
from tateti.reading.found import Request
from tateti.terminal.board_text import LETTERS, BoardText
from tateti.text.language import load_language

ONE, TWO, EMPTY = "XO./.X./... O", "XOX/.O./X.. O", ".../.../... X"
DRAWING = "X | O |  \n{0}\n  | X |  \n{0}\n  |   |  "
UCI = ",".join(f"{row}-{column}-square" for row in ("top", "middle", "bottom")
               for column in ("left", "middle", "right"))  # fmt: skip
NINE = "c1,c2,c3,c4,c5,c6,c7,c8,c9"


@pytest.mark.parametrize(
    ("text", "positions"),
    [
        (DRAWING.format("---------"), [ONE]),
        ("tablero,etiqueta,bando\nXO.......,X,O", ["XO./.../... O"]),
        ("Exercises\n---------\nXO./.X./...", [ONE]),
        ("board\n---------\nXO./.X./...", [EMPTY, ONE]),
        (DRAWING.format("---+---+---"), [ONE]),
        ("---------", [EMPTY]),
        ("XO./.../...\nO to move\nXO./.X./...", ["XO./.../... O", ONE]),
        ("Week 3,,,,,,,,\n,,,,,,,,\nX,O,X,,O,,X,,\n,,,,,,,,", [TWO]),
        ("Week 3,,\n,,\n,X,\n,,", [".../.X./... O"]),
        ("XO.\n.X.\n...\nX..\n...\n...", [ONE, "X../.../... O"]),
        ("X,O,\n,X,\n,,\n\nX,,\n,,\n,,", [ONE, "X../.../... O"]),
        (f"# {NINE}\n1,2,0,0,1,0,0,0,0", [ONE]),
        ("# board, as printed\nXO./.X./...", [ONE]),
        ("XOE/EXE/EEE", [ONE]),
        ("a,b,c\nX,O,.\n.,X,.\n.,.,.", [ONE]),
        ("X,O,E\nE,X,E\nE,E,E", [ONE]),
        ("EEE\nEXE\nEEE", [".../.X./... O"]),
        ("Boards, week 3\nXO./.X./...\nX,O,X,,O,,X,,", [ONE, TWO]),
        ("---------\n---------\nXOX.O.X..\n---------", [EMPTY, EMPTY, TWO, EMPTY]),
        ("board\n---------\nX,O,\n,X,\n,,", [EMPTY, ONE]),
        ("My boards\n---------\n\n# first\nXO..X....", [ONE]),
        (f"{UCI},Class\nx,o,b,b,x,b,b,b,b,negative", [ONE]),
        (f"{NINE},winner\nX,O,,,,,,,,O", ["XO./.../... X"]),
        (f"{NINE},turn,best move\n1,2,0,0,0,0,0,0,0,2,5", ["XO./.../... O"]),
        ("0,1,2,3,4,5,6,7,8\n1,2,0,0,1,0,0,0,0", [ONE]),
        (f"{NINE},y\n 1 -1  0  0  1  0  0  0  0 -1".replace(",", " "), [ONE]),
        ("1,2,3,4,5,6,7,8,9\nX,O,,,X,,,,", [ONE]),
        ("1,2,3,4,5,6,7,8,9\nX,O,3,4,X,6,7,8,9", [EMPTY, ONE]),
        ("1,2,3,4,5,6,7,8,9", [EMPTY]),
        ("x0y0,x0y1,x0y2,x1y0,x1y1,x1y2,x2y0,x2y1,x2y2\nX,,,O,X,,,,", [ONE]),
        ("X,O,EMPTY,EMPTY,X,EMPTY,EMPTY,EMPTY,EMPTY", [ONE]),
        (f"id,{NINE}\n1,1,2,0,0,1,0,0,0,0", [ONE]),
        ("c9;c8;c7;c6;c5;c4;c3;c2;c1\n;;;;X;;;O;X", [ONE]),
        ("a1,a2,a3,b1,b2,b3,c1,c2,c3\nX,,,O,X,,,,", [ONE]),
        ('note,tablero,turno\n"two\nlines","X,O,,,,,,,",O\n,XOX.O.X..,', ["XO./.../... O", TWO]),
        ("top,middle,bottom,result\nXO , X ,   ,win\nXOX,.O.,X..,draw", [ONE, TWO]),
        ("| board | result |\n|---|---|\n| XOX/.O./X.. | O |", [TWO]),
        ("XO.\n...\n...\nO\nXOX\n.O.\nX..", ["XO./.../... O", TWO]),
        ("XO.\n\n.X.\n\n...\n\nXOX\n.O.\nX..", [ONE, TWO]),
        ("X,O,.\n.,X,.\n.,.,.\n,,\nX,O,X\n.,O,.\nX,.,.", [ONE, TWO]),
        ("```text\nXO.\n.X.\n...\n```", [ONE]),
        ("int board[3][3] = {\n  {1, 2, 0},\n  {0, 1, 0},\n  {0, 0, 0},\n};", [ONE]),
        (json.dumps([list("XO  X    "), ["XOX", " O ", "X  "]], indent=2), [ONE, TWO]),
        (json.dumps([ONE, TWO], indent=2), [ONE, TWO]),
    ],
)
def test_a_file_gives_its_boards(text, positions):
    assert read(text) == positions


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("XOX/.Q./X..", "1: 'Q'"),
        ("xoxoxoxoq", "1: 'Q'"),
        ("x,o,b,b,x,b,b,b,b,negative", "1: After the 9 cells"),
        ("x,,,,,,,,,positive", "1: After the 9 cells"),
        ("1,2,0,0,1,0,0,0,0,win", "1: After the 9 cells"),
        ("--------", "1: A position has 9 cells"),
        ("Exercise: O to move", "1: This line is words"),
        ("XO./.X./...\nThe end", "2: This line is words, not a board. A title between"),
        ("XO./.X./...\n\nO", "3: The side to move goes"),
        ("XO./.../... # O to move", "1: After the 9 cells"),
        ("XO.\n.X.\nXOX\n.O.\nX..", "1: Lines 1 to 5"),
        (" X  O    \n    X    \n         ", "1: This does not come to"),
        ("XO.\n.Q.\n...", "1: 'Q'"),
        (",,\nX,O,\n,X,\n,,", "1: In lines 1 to 4, an empty row"),
        ("\u0425\u041e./.\u0425./...", "1: '\u0425' is not a cell"),
        ("\u0425|\u041e|.\n.|\u0425|.\n.|.|.", "1: '\u0425' is not a cell"),
        ("AB./.A./...", "1: 'A' is not a cell"),
    ],
)
def test_a_mistyped_board_is_an_error_wherever_it_stands(text, fault):
    *others, error, last = read(f"{text}\n\n{TWO}")
    assert error.startswith(fault)
    assert last == TWO
    assert others in ([], [ONE])


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("header", ["7,8,9,4,5,6,1,2,3", "00,01,02,10,11,12,20,21,22"])
def test_no_row_is_answered_under_an_unclear_header(header, live):
    (error,) = read(f"{header}\nX,O,,,X,,,,\nX,O,X,,O,,X,,", live=live)
    assert error.startswith("1: The names do not say")


@pytest.mark.parametrize("text", ["hello\nthere", "XO\n\nXQ./.../...\n", "1 2 3 4\n" * 50])
def test_a_file_with_no_board_is_one_error_with_an_example(text):
    (error,) = read(text)
    assert error.startswith("1: No board of the file could be read.")
    assert read(error.split("such as ")[-1].replace(" or ", "\n")) == [ONE, ONE]


@pytest.mark.parametrize("live", [False, True])
def test_a_line_past_the_limit_ends_the_file(live):
    first, error = read(f"{ONE}\n\n{'a ' * 5001}\n{TWO}", live=live)
    assert first == ONE
    assert error.startswith("3: This line has more than 10000 characters")


def test_a_table_can_give_a_last_field():
    table = 'board,turn,order\nXO./.X./..O,X,"a1,b1,b2,c3"'
    assert read(table, rules="vanishing") == ["XO./.X./..O X a1,b1,b2,c3"]


def cells_of(position):
    return str(position)[:11].replace("/", "")


@pytest.mark.parametrize("live", [False, True])
def test_every_documented_form_is_read_in_any_mixture(live, sweep):
    positions = [one for one in games.every_position("classic") if 2 < cells_of(one).count(".") < 7]
    writers = list((forms.ONE_LINE | forms.DRAWN).values())
    for seed in sweep(range(30), 2):
        rng = random.Random(seed)
        boards = [cells_of(position) for position in rng.sample(positions, len(writers))]
        pairs = list(zip(rng.sample(writers, len(writers)), boards, strict=True))
        for start in range(0, len(pairs), 3):
            some = pairs[start : start + 3]
            text = "My boards\n\n" + "\n\n".join(write(board) for write, board in some)
            assert read(text, live=live) == [str(Position(board)) for _, board in some], text


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_answer_is_never_another_board_whatever_the_form(gap, sweep):
    positions = list(games.every_position("classic"))
    for seed in sweep(range(30), 2):
        rng = random.Random(seed)
        for write in (forms.ONE_LINE | forms.DRAWN | forms.DOUBTFUL).values():
            boards = [cells_of(position) for position in rng.sample(positions, rng.randint(1, 4))]
            text = gap.join(map(write, boards))
            answers = {answer for answer in read(text) if ": " not in answer}
            assert answers <= {str(Position(board)) for board in boards}, text


def test_for_a_waiting_program_each_line_has_its_own_answer():
    nine = "-" * 9
    lines = f"Week 3\n{nine * 2}\n{ONE}\n{nine}\n{DRAWING.format(nine)}\n,,,,,,,,\n{nine}"
    title, _, one, dashes, *pieces, commas, last = read(lines, live=True, is_conversation=True)
    assert title.startswith("1: This line is words")
    assert one == ONE
    assert dashes == commas == last == EMPTY
    assert ["name the file" in piece for piece in pieces] == [True] * 5


@pytest.mark.parametrize(
    ("lines", "taken"), [([ONE], 1), (["id,board", f"1,{ONE}"], 2), (["XO.", ".X.", "...", ""], 4)]
)
def test_a_pipe_is_answered_as_it_comes(lines, taken):
    source = itertools.islice(itertools.cycle(lines), 100)
    assert next(read_stream(source, Request())).board.cells == "XO..X...."
    assert len(list(source)) == 100 - taken


@pytest.mark.parametrize(
    "words", ["O to play", "O moves", "O's turn", "Turno de O", "Mueve O", "le toca a O", "toca O"]
)
@pytest.mark.parametrize("board", ["X X -\nO O -\n- - -\n", "XX./OO./... "])
def test_the_side_to_move_in_words(board, words):
    assert read(board + words) == ["XX./OO./... O"]


def test_ultimate_is_read_as_it_is_drawn(sweep):
    translate = load_language("en")
    board = BoardText(translate, LETTERS, str)
    for game in sweep(itertools.islice(games.ultimate_games(), 20), 2):
        for state in game:
            position = Position(naive_ultimate.text_of(state), rules="ultimate")
            below = [f"{position.turn} to move.", *board.closed_boards(position)]
            if sentence := remark(position):
                below.append(sentence.explain(translate))
            text = "\n".join([board.drawn(position), "", *below])
            assert read(text, rules="ultimate") == [str(position)]


def test_the_dots_of_an_ultimate_drawing_give_the_board_to_play_in():
    position = Position(rules="ultimate").play("e5").play("d4")
    drawing = BoardText(load_language("en"), LETTERS, str).drawn(position)
    assert read(f"{drawing}\n{drawing}", rules="ultimate") == [str(position)] * 2
    assert "needs --rules ultimate" in read(drawing)[0]
    assert "rows 1 to 9" in read(drawing[:100], rules="ultimate")[0]
