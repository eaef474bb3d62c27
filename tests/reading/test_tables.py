import csv
import io
import itertools
import json
import random

import pytest

from support import forms, games
from support.forms import read
from tateti import Position
from tateti.reading.files import read_boards

ONE, TWO, O_FIRST = "XO./.X./... O", "XOX/.O./X.. O", "XO./.../... O"
NINE = "c1,c2,c3,c4,c5,c6,c7,c8,c9"
PLACES = "top-left top top-right left center right bottom-left bottom bottom-right"
WORDS = "ana,bea,cruz,dani,eva,flor,gael,hugo,ines"
COMPASS = "c,nw,north,ne,w,e,sw,s,se"


@pytest.mark.parametrize(
    ("text", "positions"),
    [
        ("score,A,B,C,D,E,F,G,H,I\n0,1,0,0,0,2,0,0,0,0", ["X../.O./... X"]),
        (
            "center,top-left,top-middle,top-right,middle-left,middle-right,"
            "bottom-left,bottom-middle,bottom-right\nX,X,O,,,,,,",
            [ONE],
        ),
        ("id,board\n#1,XO./.X./...", [ONE]),
        ("id,board\n# a comment\n1,XO./.X./...", [ONE]),
        ("board,whose turn\n120000000,2", [O_FIRST]),
        ("Unnamed: 0,0,1,2,3,4,5,6,7,8\n0,1,2,0,0,1,0,0,0,0", [ONE]),
        (",0,1,2,3,4,5,6,7,8\n0,1,2,0,0,1,0,0,0,0", [ONE]),
        (",board\n0,XO./.X./...", [ONE]),
        ("board,player\nXO./.../...,-1.0", [O_FIRST]),
        ("player,board,turn\n2,XO./.../...,O", [O_FIRST]),
        ("V1,V2,V3,V4,V5,V6,V7,V8,V9,V10\nx,o,b,b,x,b,b,b,b,negative", [ONE]),
        (f"points,{WORDS}\n25,X,O,,,X,,,,", [ONE]),
        ("note,grid\nnice,XO./.X./...", [ONE]),
        ("board,position\nXO./.X./...,4", [ONE]),
        ("posici\ufffdn;nota, breve, o no\nXO./.X./...;bien", [ONE]),
        ("Boards, week 3\nid,board\n1,XO./.X./...\nid,board\n2,XOX/.O./X..", [ONE, TWO]),
        ('note,board\n"two\nlines",XO./.X./...\n"a ""b""",XOX/.O./X..', [ONE, TWO]),
        ('board,note\nXO./.X./...,“nice\nXOX/.O./X..,5" wide', [ONE, TWO]),
        ("board,winner,note\nXO./.../...,O", ["XO./.../... X"]),
        ('id,grid\n1,"XO.\n.X.\n..."', [ONE]),
        ('grid,note\n"XO.\n.X.\n...",good', [ONE]),
        ("Class 3, group B\nname,grid\nAna,XO..X....", [ONE]),
        ('Board, week 3\n[["X", "O", ""], ["", "X", ""], ["", "", ""]]', [ONE]),
        ("board,rules\nXO./.X./...,Classic", [ONE]),
    ],
)
@pytest.mark.parametrize("live", [False, True])
def test_a_table_gives_its_boards(text, positions, live):
    assert read(text, live=live) == positions


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("player,board,turn\n1,XO./.../...,O", "1: The columns 'player', 'turn' give different"),
        ("board,first player\n120000000,2", "2: The column 'first player'"),
        ("before,after\nXO.......,XO..X....", "1: The board could be taken"),
        ("board,board\nXO.......,XO..X....", "1: The board could be taken"),
        (f"points,{WORDS}\n0,1,0,0,0,2,0,0,0,0", "1: The board could be taken"),
        (f"{COMPASS}\nX,X,O,,,,,,", "1: The names 'c', 'nw'"),
        (f"id,{NINE}\n1,1,2,0,0,1,0,0,0", "2: This row has 9 fields"),
        ("id,board\nAna,forgot", "2: 'f'"),
        ("id,board", "1: This line is words"),
        ('board,note\nXO./.X./...,"nice" move', "2: A quote"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(text, fault):
    (error,) = read(text)
    assert error.startswith(fault)


@pytest.mark.parametrize(
    ("text", "names", "position"),
    [
        ("player,board,turn\n1,XO./.../...,O", "board,turn", O_FIRST),
        ("before,after,turn\nXO.......,XO..X....,O", "before", O_FIRST),
        ("board,turn\nXO..X....,4", "Board", ONE),
        (f"{COMPASS}\nX,X,O,,,,,,", "nw,north,ne,w,c,e,sw,s,se", ONE),
        ("Title\n7,8,9,4,5,6,1,2,3\nX,O,,,X,,,,", "7,8,9,4,5,6,1,2,3", ONE),
        ('{"before": "XO.......", "after": "XO..X...."}', "after", ONE),
    ],
)
def test_columns_settles_it(text, names, position):
    assert read(text, columns=names.split(",")) == [position]


def test_columns_that_are_not_there_are_named_once():
    (error,) = read("id,board\n1,XO./.X./...\n2,XO./.X./...", columns=["grid"])
    assert "'grid'" in error


def test_two_stray_quotes_do_not_hide_the_rows_between_them():
    first, between, last = read(f'board,note\n{ONE},"nice\n{TWO},good\n{ONE},5"')
    assert first.startswith("2: A quote")
    assert between == TWO
    assert last == ONE


def test_rows_under_a_different_header_are_not_read_by_the_first():
    backwards = ",".join(reversed(NINE.split(",")))
    first, error = read(f"{NINE}\nX,O,,,X,,,,\n{backwards}\n,,,,X,,,O,X")
    assert first == ONE
    assert error.startswith("3: This header differs")


def test_a_row_may_not_contradict_the_rules_asked_for():
    (error,) = read(f"board,rules\n{ONE},classic", rules="misere")
    assert "--rules asks for misere" in error


def test_an_ultimate_table_can_give_the_side():
    position = Position(rules="ultimate").play("e5")
    cells = str(position).split()[0]
    assert read(f"id,grid,turn\n1,{cells} 5,O", rules="ultimate") == [str(position)]


@pytest.mark.parametrize(("live", "lines_read"), [(True, 2), (False, 101)])
def test_the_first_row_is_answered_without_reading_the_rest(live, lines_read):
    source = itertools.chain(["id,board"], (f"{n},{ONE}" for n in itertools.count(2)))
    next(read_boards(source, live=live))
    assert next(source).startswith(f"{lines_read + 1},")


# The names of a board's columns, and whether they still place the cells when shuffled.
NAMINGS = [
    (["board"], True),
    (["grid"], True),
    (["row1", "row2", "row3"], True),
    (NINE.split(","), True),
    (list("ABCDEFGHI"), True),
    (list("012345678"), True),
    ([column + row for row in "123" for column in "abc"], True),
    ([f"x{x}y{y}" for y in range(3) for x in range(3)], True),
    (PLACES.split(), True),
    (["nw", "north", "ne", "w", "c", "e", "sw", "s", "se"], True),
    (["uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"], True),
    (WORDS.split(","), False),
]
EXTRAS = {
    "id": ["1", "2", "#3", "17"],
    "score": ["0", "1", "2", "-1"],
    "c0": ["0", "1"],
    "J": ["0", "1", ""],
    "winner": ["X", "O", ""],
    "note": ["", "good", "one, two", 'a "fork"', "two\nlines"],
}


def generated_table(rng, positions):
    """Return a table's names, its rows as dicts, and the position that each row means."""
    names, may_be_shuffled = rng.choice(NAMINGS)
    header = rng.sample(names, len(names)) if may_be_shuffled and rng.random() < 0.5 else [*names]
    side = rng.choice([None, "turn", "whose turn", "Juega"])
    for name in [*rng.sample(sorted(EXTRAS), rng.randint(0, 3)), *filter(None, [side])]:
        header.insert(rng.choice([0, len(header), rng.randrange(len(header))]), name)
    code = rng.choice(
        [forms.HANDOUT, {".": "E", "X": "x", "O": "o"}, {".": ".", "X": "X", "O": "O"}]
    )
    rows, meant = [], []
    for position in rng.sample(positions, rng.randint(1, 5)):
        cells = str(position)[:11].replace("/", "")
        marks, width = list(map(str, forms.coded(cells, code))), 9 // len(names)
        row = {name: "".join(marks[n * width : (n + 1) * width]) for n, name in enumerate(names)}
        row |= {name: rng.choice(values) for name, values in EXTRAS.items()}
        row[side] = str(code[position.turn])
        rows.append({name: row[name] for name in header})
        meant.append(str(position if side else Position(cells)))
    return header, rows, meant


def as_csv(rng, header, rows):
    """Return the table's text, and the line on which each row begins."""
    file, starts = io.StringIO(), []
    writer = csv.DictWriter(file, header, delimiter=rng.choice(",;\t"), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        starts.append(file.getvalue().count("\n") + 1)
        writer.writerow(row)
    return file.getvalue(), starts


def is_error(answer):
    return ": " in answer


def test_an_answer_is_always_the_board_that_was_meant(sweep):
    positions, seeds, answered = list(games.every_position("classic")), sweep(range(4000), 200), 0
    for seed in seeds:
        rng = random.Random(seed)
        header, rows, meant = generated_table(rng, positions)
        as_json = json.dumps(rows, indent=rng.choice([None, 2]))
        text = as_csv(rng, header, rows)[0] if seed % 3 else as_json
        answers = read(text, live=rng.random() < 0.3)
        if not all(map(is_error, answers)):
            answered += 1
            for answer, position in zip(answers, meant, strict=True):
                assert answer == position or is_error(answer), text
    assert answered > 0.7 * len(seeds)  # refusing everything would be no virtue


def test_every_row_with_anything_in_it_is_answered_or_reported(sweep):
    positions = list(games.every_position("classic"))
    for seed in sweep(range(4000), 200):
        rng = random.Random(seed)
        header, rows, _ = generated_table(rng, positions)
        if len(header) == 1:
            continue  # that is a title above plain lines
        for row in rows:
            if rng.random() < 0.4:
                row[rng.choice(header)] = rng.choice(["oops", "#N/A", "?", "QUOTE", "a1"])
        text, starts = as_csv(rng, header, rows)
        found = list(read_boards(text.replace("QUOTE", '"stray').split("\n")))
        lines = {one.line for one in found}
        header_is_refused = 1 in lines and not isinstance(found[0].board, str)
        assert lines >= set(starts) or header_is_refused, text
