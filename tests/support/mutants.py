"""Right programs in eight shapes, their mutants, and each mutant's true verdict.

The true verdict owes nothing to `tateti check`: a few lines for each shape make the game's own call
in every position, and the naive solver judges the moves.
"""

import ast
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

from support import naive

FOLDER = Path(__file__).parents[1] / "checking" / "shapes"
GAME, TURN, END = "The game.", "The computer's turn.", "Its turn is over."

# These take `text`, where "m" is the computer's piece and "t" its opponent's, and print it back.
IN_PYTHON = """
import sys
for text in sys.stdin.read().split():
    marks = dict(zip("mt.", {marks}))
    cells = [marks[piece] for piece in text]
    {before}
{turn}
    pieces = {{mark: piece for piece, mark in marks.items()}}
    print("".join(pieces.get(mark, "?") for mark in {after}), flush=True)
"""
IN_C = """
{opening} {{
    int marks[] = {{{marks}}};
    for (char text[10]; scanf("%9s", text) == 1; puts(text), fflush(stdout)) {{
        {before}
        for (int k = 0; k < 9; k++) {cell} = marks[text[k] == 'm' ? 0 : text[k] == 't' ? 1 : 2];
        {turn}
        for (int k = 0; k < 9; k++)
            text[k] = {cell} == marks[0] ? 'm' : {cell} == marks[1] ? 't'
                    : {cell} == marks[2] ? '.' : '?';
    }}
}} {closing}
"""


class Shape(NamedTuple):
    side: str
    game: str  # the function that holds the computer's turn
    template: str
    parts: dict


def in_python(game, marks, before, after):
    return Shape("O", game, IN_PYTHON, {"marks": marks, "before": before, "after": after})


def in_c(side, marks, cell, before="", game="main", opening="int main(void)", closing=""):
    parts = {"marks": marks, "cell": cell, "before": before, "opening": opening, "closing": closing}
    return Shape(side, game, IN_C, parts)


SHAPES = {
    "handout.c": in_c("O", "2, 1, 0", "board[k % 3][k / 3]"),
    "negamax.c": in_c("X", "1, -1, 0", "t[k]", "int t[9];"),
    "counted.c": in_c(
        "O",
        "NOUGHT, CROSS, NOBODY",
        "game.cells[k / 3][k % 3]",
        "Game game = {.moves = 0}; for (int k = 0; k < 9; k++) game.moves += text[k] != '.';",
    ),
    "classes.cpp": in_c(
        "O",
        "'O', 'X', '-'",
        "cells[k]",
        game="play",
        opening="public: void play()",
        closing="}; int main() { Game().play(); }",
    ),
    "words.py": in_python("words.py", ["pc", "yo", "vacio"], "tablero[:] = cells", "tablero"),
    "triple.py": in_python(
        "main", [1, -1, 0], "state = [cells[:3], cells[3:6], cells[6:]]", "sum(state, [])"
    ),
    "objects.py": in_python(
        "play",
        ["⭕", "❌", None],
        "board, computer = Board(), Computer(); board.cells = cells",
        "board.cells",
    ),
    "inline.py": in_python("main", ["o", "x", "."], "board = ''.join(cells)", "board"),
}

_SWAPS = {
    **{" == ": " != ", " != ": " == ", " < ": " > ", " > ": " < ", " >= ": " < "},
    **{" && ": " || ", " || ": " && ", " and ": " or ", " or ": " and ", " is not ": " is "},
    **{" + ": " - ", " - ": " + ", " += ": " -= ", " / ": " % ", " % ": " / "},
    **{" max(": " min(", " min(": " max(", "True": "False", "False": "True"},
    **{"true": "false", "false": "true", "NOUGHT": "CROSS", "CROSS": "NOUGHT", "COMPUTER": "HUMAN"},
    **{'"pc"': '"yo"', '"yo"': '"pc"', "'O'": "'X'", '"o"': '"x"', '"⭕"': '"❌"'},
}
_RULES = [
    *((re.escape(old), lambda _, new=new: new) for old, new in _SWAPS.items()),
    (r" < ", lambda _: " <= "),
    (r" > ", lambda _: " >= "),
    (r"\bnot |!(?=\w)|(?<=[ (])-(?=\w)", lambda _: ""),
    (r"(?<![\w'\"])\d+(?![\w'\"])", lambda number: str(abs(int(number[0]) - 1))),
    (r"\b[89](?=[,)])", lambda _: "2"),
    (r"(?<=\w\()([-\w]+), ([-\w]+)", lambda pair: f"{pair[2]}, {pair[1]}"),
    (r"(?<=, )(-?\w+), (-?\w+)(?=\))", lambda pair: f"{pair[2]}, {pair[1]}"),
    (r"\[([\w.]+(?:\[\d\])?)\]\[([\w.]+(?:\[\d\])?)\]", lambda pair: f"[{pair[2]}][{pair[1]}]"),
]
_HEADING = re.compile(r"\s*(?:def (\w+)\(|(?:int|void|bool|Move) (\w+)\(.*\{$)")


class Mutant(NamedTuple):
    shape: str
    function: str  # the one that was changed
    number: int  # of the line, from 0
    line: str

    def __str__(self):
        return f"{self.shape}:{self.number + 1} in {self.function}: {self.line.strip()}"

    @property
    def text(self):
        lines = source(self.shape).splitlines()
        lines[self.number] = self.line
        return "\n".join(lines) + "\n"


@cache
def source(shape):
    return (FOLDER / shape).read_text("utf-8")


def mutants(shape):
    """Every change of an operator, a constant, a line or two arguments, in the game's call too."""
    found, function, is_in_game = [], None, False
    for number, line in enumerate(source(shape).splitlines()):
        if any(mark in line for mark in (GAME, TURN, END)):
            is_in_game, function = True, SHAPES[shape].game if TURN in line else None
        elif (heading := _HEADING.match(line)) and not is_in_game:
            function = heading[1] or heading[2]
        elif function and function != "__init__" and line.startswith(" "):
            code = line.partition("  #")[0]
            changed = [
                code[: match.start()] + replace(match) + code[match.end() :]
                for pattern, replace in _RULES
                for match in re.finditer(pattern, code)
            ]
            if not re.search(r"[:{}]$|^\s*(if|for) ", code):
                changed.append(re.match(" *", code)[0] + ("pass" if shape.endswith(".py") else ";"))
            found += [Mutant(shape, function, number, one) for one in changed if one != code]
    return list(dict.fromkeys(found))


@cache
def _questions(side):
    """Each board with the computer to move, the fullest first, and the moves that are sound."""
    pieces = {side: "m", naive.OTHER[side]: "t", ".": "."}
    found = {}
    for state in naive.valid_states("classic"):
        text = naive.text_of(state)
        board = text[:11].replace("/", "")
        x_began = board.count("X") - board.count("O") == (side == "O")
        if text[12] == side and x_began and not naive.outcome(state, "classic"):
            values = naive.values(state, "classic")
            result = values[naive.best(values)[0]][0]
            sound = [move for move in values if values[move][0] == result]
            cells = {"abc".index(move[0]) + 3 * (int(move[1]) - 1) for move in sound}
            found["".join(map(pieces.get, board))] = cells
    return dict(sorted(found.items(), key=lambda item: item[0].count(".")))


def true_verdict(shape, text, folder, seconds=60):
    """Return "correct" or "faulty", or None if the text is no program."""
    side, _, template, parts = SHAPES[shape]
    lines = text.splitlines()
    game, turn, end = (
        next(n for n, line in enumerate(lines) if mark in line) for mark in (GAME, TURN, END)
    )
    own_call = indent(dedent("\n".join(lines[turn + 1 : end])), "    ")
    file = folder / f"truth{Path(shape).suffix}"
    file.write_text("\n".join(lines[:game]) + template.format(turn=own_call, **parts), "utf-8")
    command = [sys.executable, "-S", file]
    if shape.endswith(".py"):
        try:
            ast.parse(text)
        except SyntaxError:
            return None
    else:
        variable, usual = ("CC", "gcc") if shape.endswith(".c") else ("CXX", "g++")
        command = [folder / "truth.exe"]
        flags = ["-fpermissive"] if variable == "CXX" else []
        build = [
            os.environ.get(variable, usual),
            *flags,
            "-Werror=return-type",
            file,
            "-o",
            *command,
        ]
        if subprocess.run(build, capture_output=True).returncode:
            return None
    questions = _questions(side)
    for boards in (list(questions)[:400], list(questions)[400:]):  # most faults show at once
        try:
            asked = subprocess.run(
                command, input="\n".join(boards), capture_output=True, text=True, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            return "faulty"
        answers = asked.stdout.split()
        for board, answer in zip(
            boards, answers + [""] * (len(boards) - len(answers)), strict=True
        ):
            if answer not in (board[:cell] + "m" + board[cell + 1 :] for cell in questions[board]):
                return "faulty"
    return "correct"
