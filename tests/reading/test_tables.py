import csv
import io
import itertools
import json
import random

import pytest

from support import forms, games
from support.forms import read
from tateti import Position
from tateti.parsing.marks import plain_mark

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
        ("X,y\nXO./.X./...,draw", [ONE]),
        ("note,grid\nnice,XO./.X./...", [ONE]),
        ("board,position\nXO./.X./...,4", [ONE]),
        ("posición;nota, breve, o no\nXO./.X./...;bien", [ONE]),
        ("Boards, week 3\nid,board\n1,XO./.X./...\nid,board\n2,XOX/.O./X..", [ONE, TWO]),
        ('note,board\n"two\nlines",XO./.X./...\n"a ""b""",XOX/.O./X..', [ONE, TWO]),
        ('board,note\nXO./.X./...,“nice\nXOX/.O./X..,5" wide', [ONE, TWO]),
        ("board,winner,note\nXO./.../...,O", ["XO./.../... X"]),
        ("board,rules\nXO./.X./...,Classic", [ONE]),
        ('id,board\n1,"XO.\n.X.\n..."', [ONE]),
        ("sep=;\nid;grid\n1;XO./.X./...", [ONE]),
    ],
)
@pytest.mark.parametrize("live", [False, True])
def test_a_table_gives_its_boards(text, positions, live):
    assert read(text, live=live) == positions


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("player,board,turn\n1,XO./.../...,O", "The columns 'player', 'turn' give different"),
        ("board,first player\n120000000,2", "The column 'first player'"),
        ("board,x_to_move\n120000000,false", "The column 'x_to_move'"),
        (f"{NINE},who\nX,O,,,,,,,,O", "The column 'who'"),
        (f"{NINE},turn\nX,O,,,,,,,,me", "The column 'turn'"),
        ("board,turn\nXO.......,2\nXO..X....,3", "The column 'turn' has '3'"),
        ("before,after\nXO.......,XO..X....", "'before', 'after'. Give them"),
        ("board,board\nXO.......,XO..X....", "'board', 'board'"),
        (f"c0,{NINE}\n1,1,2,0,0,1,0,0,0,0", "The names do not say"),
        (f"points,{WORDS}\n25,X,O,,,X,,,,", "such as --columns 2-10"),
        (f"{COMPASS}\nX,X,O,,,,,,", "'c', 'nw'"),
        ("C,B,A\n...,.X.,XO.", "'C', 'B', 'A'. Give them"),
        ("r3,r1,r2\n...,XO.,.X.", "'r3', 'r1', 'r2'. Give them"),
        (f"id,{NINE}\n1,1,2,0,0,1,0,0,0", "This row has 9 fields"),
        ("id,board\nAna,forgot", "'f'"),
        (f"{NINE}\n#REF!,O,,,,,,,", "'#ref!'"),
        ('board,note\nXO./.X./...,"nice" move', "A quote"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(text, fault):
    (error,) = read(text)
    assert fault in error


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
    assert read(text, columns=tuple(names.split(","))) == [position]


def test_columns_that_are_not_there_are_named_once():
    (error,) = read("id,board\n1,XO./.X./...\n2,XO./.X./...", columns=("grid",))
    assert "'grid'" in error


def test_two_stray_quotes_do_not_hide_the_rows_between_them():
    first, between, last = read(f'board,note\n{ONE},"nice\n{TWO},good\n{ONE},5"')
    assert first.startswith("2: A quote")
    assert between == TWO
    assert last == ONE


def test_rows_under_a_different_header_are_not_read_by_the_first():
    backwards = ",".join(reversed(NINE.split(",")))
    for top in (NINE, "Week 3"):
        text = f"{top}\nX,O,,,X,,,,\n{backwards}\n,,,,X,,,O,X"
        (error,) = read(text)
        assert error.startswith("3: This is a header")
        assert read(text, live=True) == [ONE, error]


def test_a_waiting_program_gets_an_answer_to_a_row_of_empty_cells():
    rows = f"{NINE}\nX,O,,,X,,,,\n\n,,,,,,,,"
    assert read(rows, live=True, is_conversation=True)[1:] == [ONE, ".../.../... X"]


def test_a_row_may_not_contradict_the_rules_asked_for():
    (error,) = read(f"board,rules\n{ONE},classic", rules="misere")
    assert "--rules asks for misere" in error


def test_an_ultimate_table_can_give_the_side():
    position = Position(rules="ultimate").play("e5")
    cells = str(position).split()[0]
    assert read(f"id,grid,turn\n1,{cells} 5,O", rules="ultimate") == [str(position)]


# The names of a board's columns, in reading order. The manual shows these, in any order.
DOCUMENTED = [
    ["board"],
    ["Posición"],
    ["row1", "row2", "row3"],
    ["top", "middle", "bottom"],
    [f"V{number}" for number in range(1, 10)],
    list("ABCDEFGHI"),
    [column + row for row in "123" for column in "abc"],
    [f"x{x}y{y}" for y in range(3) for x in range(3)],
    PLACES.split(),
]
UNKNOWN = [["grid"], ["nw", "north", "ne", "w", "c", "e", "sw", "s", "se"], WORDS.split(",")]
EXTRAS = {
    "id": ["1", "2", "#3", "17"],
    "score": ["0", "1", "2", "-1"],
    "winner": ["X", "O", ""],
    "note": ["", "good", "one, two", 'a "fork"', "two\nlines"],
}
CONFUSING_EXTRAS = {"V0": ["0", "1"], "V10": ["0", "1", "2"], "J": ["0", "1", ""]}
# The marks of X, of O and of an empty cell.
USUAL = [("X", "O", "."), ("x", "o", "b"), ("1", "2", "0"), ("❌", "⭕", "⬜")]
OTHERS = [
    *itertools.permutations(["0", "1", "2"]),
    *itertools.permutations(["0", "1", "-1"]),
    ("1", "0", ""),
    ("3", "5", "2"),
    ("R", "Y", "."),
    ("cruz", "cara", "nada"),
]


class Table:
    """A table of random positions, with its columns in any order and others among them."""

    def __init__(self, seed, namings, codes, extras):
        rng = self.rng = random.Random(seed)
        self.marks = rng.choice(codes)
        is_glued = all(len(mark) == 1 for mark in self.marks)
        self.names = rng.choice([names for names in namings if is_glued or len(names) == 9])
        self.side = rng.choice([None, "turn", "whose turn", "Juega"])
        others = [*rng.sample(sorted(extras), rng.randint(0, 3)), *filter(None, [self.side])]
        self.header = rng.sample(self.names + others, len(self.names + others))
        code, width = dict(zip("XO.", self.marks, strict=True)), 9 // len(self.names)
        self.rows, self.meant = [], []
        for position in rng.sample(POSITIONS, 40):
            cells = str(position)[:11].replace("/", "")
            marks = forms.coded(cells, code)
            row = {name: "".join(marks[n * width :][:width]) for n, name in enumerate(self.names)}
            row |= {name: rng.choice(values) for name, values in extras.items()}
            row[self.side] = code[position.turn]
            self.rows.append({name: row[name] for name in self.header})
            self.meant.append(str(position if self.side else Position(cells)))

    def text(self):
        kind = self.rng.choice([",", ";", "\t", "|", "json", "json lines"])
        if kind == "json":
            return json.dumps(self.rows, indent=self.rng.choice([None, 2]))
        if kind == "json lines":
            return "\n".join(map(json.dumps, self.rows))
        return self.as_csv(kind)[0]

    def as_csv(self, separator):
        """Return the table's text, and the line on which each row begins."""
        file, starts = io.StringIO(), []
        writer = csv.DictWriter(file, self.header, delimiter=separator, lineterminator="\n")
        writer.writeheader()
        for row in self.rows:
            starts.append(file.getvalue().count("\n") + 1)
            writer.writerow(row)
        return file.getvalue(), starts


POSITIONS = [one for one in games.every_position("classic") if str(one).count(".") < 9]


def test_a_table_that_the_manual_shows_is_read_whole(sweep):
    for seed in sweep(range(500), 25):
        table = Table(seed, DOCUMENTED, USUAL, EXTRAS)
        text = table.text()
        assert read(text, live=seed % 3 == 0) == table.meant, text


def test_with_marks_and_columns_any_table_is_read_whole(sweep):
    for seed in sweep(range(500), 25):
        table = Table(seed, DOCUMENTED + UNKNOWN, USUAL + OTHERS, EXTRAS | CONFUSING_EXTRAS)
        text, columns = table.text(), (*table.names, *filter(None, [table.side]))
        assert (
            read(text, columns=columns, marks=tuple(map(plain_mark, table.marks))) == table.meant
        ), text


def test_with_no_option_an_answer_is_always_the_board_that_was_meant(sweep):
    # No file can show that 2 is X and 1 is O. The manual says that 1 is X.
    codes = [marks for marks in USUAL + OTHERS if marks[2] != "0" or marks[0] == "1"]
    for seed in sweep(range(500), 25):
        table = Table(seed, DOCUMENTED + UNKNOWN, codes, EXTRAS | CONFUSING_EXTRAS)
        text = table.text()
        answers = read(text)
        if len(answers) == 1:
            assert ": " in answers[0], text
        else:
            pairs = zip(answers, table.meant, strict=True)
            assert all(answer == meant or ": " in answer for answer, meant in pairs), text


def test_a_damaged_row_is_reported_and_spoils_no_other(sweep):
    for seed in sweep(range(500), 15):
        table = Table(seed, DOCUMENTED[2:], USUAL, EXTRAS)
        damaged = table.rng.sample(range(40), 5)
        for number in damaged:
            junk = table.rng.choice(["oops", "#N/A", "?", "a1"])
            table.rows[number][table.rng.choice(table.names)] = junk
        text, starts = table.as_csv(table.rng.choice(",;\t"))
        answers = [answer.partition(": ")[0] for answer in read(text)]
        expected = [str(starts[n]) if n in damaged else table.meant[n] for n in range(40)]
        assert answers == expected, text
