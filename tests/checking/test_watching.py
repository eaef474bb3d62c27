"""A program is asked as its own game asks it, and one that cannot be asked is never graded."""

import json
import re
import subprocess

import pytest

from support.bots import (
    PROGRAMS,
    checked,
    edited,
    failure,
    needs_compiler,
    needs_cpp_compiler,
    refusal,
    started,
    verdict_on,
    with_no_cause,
    written,
)
from support.games import cached_values
from support.mutants import FOLDER, source
from tateti import Position
from tateti.checking.c.compiler import find_compiler
from tateti.checking.c.syntax import CFile, variables_in, walk
from tateti.checking.failures import told
from tateti.checking.report import report_text
from tateti.text.language import load_language

ASKED = ["XX./O../... O", "X../.O./..X O", ".X./X.O/... O", "..X/..X/O.. O", "XOX/.X./O.. O"]
SEARCH = edited("global_list.py").partition("while ")[0]


def reading_of_a_correct(spec, **options):
    """Ask the program, see that it keeps each position's result, and say how it was read."""
    with started(spec, **options) as bot:
        for position in map(Position, ASKED):
            values = cached_values(position)
            assert values[bot.ask(position)].result == max(values.values()).result
        return told(load_language("en"), *bot.read_as)


@needs_cpp_compiler
def test_the_board_and_the_marks_are_those_that_its_game_writes(sweep):
    readings = {
        "words.py": "own mark is 'pc', its opponent's is 'yo' and an empty cell is 'vacio'",
        "objects.py": "board.cells, its own mark is '⭕', its opponent's is '❌'",
        "inline.py": "own mark is 'o', its opponent's is 'x' and an empty cell is '.'",
        "counted.c": "is 2, its opponent's is 1 and an empty cell is 3",
        "classes.cpp": "In the variable this.cells",
    }
    for shape in sweep(readings, 2):
        assert readings[shape] in reading_of_a_correct(FOLDER / shape)


def test_marks_that_are_an_enum(tmp_path):
    program = edited("global_list.py", '"X"', "Mark.X", '"O"', "Mark.O", '" "', "Mark.FREE")
    enum = "from enum import Enum\nMark = Enum('Mark', 'X O FREE')\n"
    assert "own mark is Mark.O" in reading_of_a_correct(written(tmp_path / "a.py", enum + program))


def test_the_sides_are_those_that_its_game_offers(tmp_path):
    game = """
turn = "O" if is_answer("computer") else "X"
while " " in board:
    if turn == "X":
        board[int(input())] = "X"
    else:
        board[best_move()] = "O"
    turn = "X" if turn == "O" else "O"
"""
    asks = "def is_answer(word):\n    return input('Who begins? ') == word\n"
    with started(written(tmp_path / "both.py", asks + SEARCH + game)) as both:
        assert both.sides == "XO"


@needs_compiler
def test_a_turn_that_is_lost_by_a_bad_move_gives_the_computer_no_other_side():
    with started(PROGRAMS / "passed_nine.c") as bot:  # it takes any number for a cell
        assert bot.sides == "O"
        assert bot.ask(Position("XX./OO./... X")) == "c1"  # with --side X, its mark is X's


def test_a_fault_with_only_one_of_the_marks_that_it_offers_is_found(tmp_path):
    game = """
human = "X" if input("X or O? ") == "X" else "O"
while " " in board:
    board[int(input())] = human
    board[best_move()] = "O" if human == "X" else "X"
"""
    assert verdict_on(written(tmp_path / "mine.py", SEARCH + game)) == "faulty"


def test_the_mark_that_it_types_is_one_that_the_prompt_offers(tmp_path):
    game = """
human = input("Do you want X or O? ")
while " " in board:
    board[int(input())] = "X" if human == "O" else human
    board[best_move()] = "O"
"""
    assert verdict_on(written(tmp_path / "mine.py", SEARCH + game)) == "correct"


def test_a_trial_of_the_search_before_the_game_is_not_taken_for_its_turn(tmp_path):
    trial = 'board[:] = "XX  O    "\nprint(best_move())\n'
    game = """
board[:] = [" "] * 9
while " " in board:
    cell = int(input())
    if board[cell] == " ":
        board[cell] = "X"
        board[best_move()] = "O"
"""
    reading = reading_of_a_correct(written(tmp_path / "a.py", SEARCH + trial + game))
    assert '(board[best_move()] = "O")' in reading
    assert verdict_on(written(tmp_path / "b.py", SEARCH + trial + "input()")) == "not graded"


@needs_cpp_compiler
def test_cin_gets_numbers_where_it_wants_them_and_both_answers_to_yes_or_no(tmp_path):
    search = source("negamax.c").partition("/* The game.")[0]
    game = """
        int main() {
            int t[9] = {0}, level, n;
            char begins;
            std::cout << "Level: "; std::cin >> level;
            std::cout << "Will you begin? (s/n) "; std::cin >> begins;
            for (int moves = 0; moves < 9 && !ganador(t); moves++)
                if (moves % 2 == (begins == 's')) {
                    n = elegir(t);
                    while (begins == 's' && t[n = (n + 1) % 9]) continue;
                    t[n] = 1;
                } else {
                    do std::cin >> n; while (n < 0 || n > 8 || t[n]);
                    t[n] = -1;
                }
        }
    """
    with with_no_cause():
        report = checked(written(tmp_path / "a.cpp", f"#include <iostream>\n{search}{game}")).report
    assert report.counts["X"]["mistakes"] == 0 < report.counts["O"]["mistakes"]


def test_a_side_that_its_game_was_not_seen_to_play_is_not_called_correct():
    with with_no_cause():
        examination = checked(PROGRAMS / "global_list.py", "both")
    text = report_text(load_language("en"), examination)
    assert (examination.report.passed, examination.verdict) == (True, "not graded")
    assert "its own game was not seen to play X" in text
    assert "never loses" not in text


def test_the_words_that_a_prompt_refused_are_not_listed(tmp_path):
    game = """
while input("Password: ") != "open":
    print("Wrong", "Again")
while " " in board:
    board[int(input())] = "X"
    board[best_move()] = "O"
"""
    reading = reading_of_a_correct(written(tmp_path / "a.py", SEARCH + game))
    assert re.search(r"Tateti typed 'open', '\d+'\.$", reading)


def test_of_its_levels_the_one_that_searches_most_is_graded(tmp_path):
    levels = 'level = input("Level: ")\n    depth = {"kind": 1, "cruel": 9}[level]\n    state = [['
    program = (
        source("triple.py").replace("state = [[", levels).replace("state, 9,", "state, depth,")
    )
    reading = reading_of_a_correct(written(tmp_path / "levels.py", program))
    assert "Tateti typed 'cruel'" in reading
    assert "the one that searches most" in reading


def test_a_level_that_is_named_as_easy_is_not_graded_though_it_searches_more(tmp_path):
    game = """
def easy_move():
    return best_move() * 0 + best_move() * 0 + board.index(" ")
choose = input("1 or 2? ")
while " " in board:
    board[int(input())] = "X"
    if choose == "1":
        board[easy_move()] = "O"
    else:
        board[best_move()] = "O"
"""
    assert "best_move()" in reading_of_a_correct(written(tmp_path / "levels.py", SEARCH + game))


TKINTER = """
import tkinter as tk
def answer():
    cell = best_move()
    board[cell] = buttons[cell]["text"] = "O"
def press(cell):
    if board[cell] == " " and " " in board[:cell] + board[cell + 1 :]:
        board[cell] = buttons[cell]["text"] = "X"
        root.after(500, answer)
root = tk.Tk()
buttons = [tk.Button(root, text="", command=lambda n=n: press(n)) for n in range(9)]
root.mainloop()
"""
PYGAME = """
import pygame
screen = pygame.display.set_mode((600, 600))
while board.count(" ") > 1:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
            cell = event.pos[1] // 200 * 3 + event.pos[0] // 200
            if board[cell] == " ":
                board[cell] = "X"
                board[best_move()] = "O"
"""


@pytest.mark.parametrize("window", [TKINTER, PYGAME], ids=["tkinter", "pygame"])
def test_a_window_is_played_by_clicks_and_never_opened(tmp_path, window):
    reading = reading_of_a_correct(written(tmp_path / "game.py", SEARCH + window))
    assert reading.startswith("Its game moves second")


@needs_compiler
def test_the_handout_in_several_files_with_sdl_is_played_by_clicks(tmp_path):
    board, search = edited("handout_first.c").split("int minimax(", 1)
    headings = [line + ";" for line in board.splitlines() if line.endswith(")") and line[0] != " "]
    header = ["#include <SDL2/SDL_render.h>", "extern int board[3][3];", *headings, ""]
    written(tmp_path / "include/Game.h", "\n".join(header))
    written(tmp_path / "src/board.c", f'#include "game.h"\n{board}')
    written(tmp_path / "src/ia.c", f'#include "game.h"\nint minimax({search}')
    main = """
        #include "game.h"
        int WinMain(int argc, char *args[]) {
            SDL_Event e;
            if (SDL_Init(SDL_INIT_VIDEO) < 0 || !SDL_CreateWindow("", 0, 0, 640, 480, 0)) return 1;
            while (!is_full_board())
                while (SDL_PollEvent(&e))
                    if (e.type == SDL_MOUSEBUTTONDOWN)
                        if (add_piece(e.button.x / 214, e.button.y / 160, 1)) ia_move(2);
        }
    """
    written(tmp_path / "main.c", main)
    assert reading_of_a_correct(tmp_path).startswith(
        "Its game moves second, as O, at main.c, line 8"
    )


@needs_cpp_compiler
def test_a_vector_that_parses_as_a_prototype_and_a_name_with_an_accent(tmp_path):
    trial = [*find_compiler(is_cpp=True), "-fsyntax-only", "-x", "c++", "-"]
    if subprocess.run(trial, input="int tábla;".encode(), capture_output=True).returncode:
        pytest.skip("gcc takes an accent in a name only since version 10")
    program = edited(
        "passed_nine.c",
        *("#include <stdio.h>", "#include <cstdio>\nconst int N = 9, EMPTY = 0;"),
        *("int main(void)", "std::vector<int> tábla(N, EMPTY);\nint main(void)"),
        *("int t[9] = {0}, cell;", "int cell;"),
        *("!ganador(t) && scanf", "!ganador(&tábla[0]) && scanf"),
        *("t[cell] = -1;\n        juega(t);", "tábla[cell % 9] = -1;\n        juega(&tábla[0]);"),
    )
    assert "In the variable tábla" in reading_of_a_correct(written(tmp_path / "a.cpp", program))


def test_a_local_object_that_parses_as_a_prototype_is_a_variable():
    file = CFile("a.cpp", "Move best(Board);\nint main() { Search ai(board); int other(Board); }")
    declarations = [one for one in walk(file.root) if one.type == "declaration"]
    assert [found.name for one in declarations for found in variables_in(one)] == ["ai"]


def test_backups_tests_and_second_copies_are_left_out_and_named(tmp_path):
    written(tmp_path / "ia.py", SEARCH)
    written(
        tmp_path / "main.py",
        "from ia import *\nwhile " + edited("global_list.py").partition("while ")[2],
    )
    for spare in ("bak/ia.py", "test_ia.py", "main (1).py"):
        written(tmp_path / spare, "this is not Python")
    assert reading_of_a_correct(tmp_path).endswith("Left out: bak/ia.py, main (1).py, test_ia.py.")


def test_a_game_with_an_error_of_syntax_is_not_passed_over_for_the_file_that_it_imports(tmp_path):
    written(tmp_path / "ia.py", SEARCH)
    written(tmp_path / "juego.py", "from ia import *\nwhile True\n")
    assert "SyntaxError: expected ':'. In juego.py, line 2" in refusal(tmp_path)


def test_a_notebook_is_its_cells_of_code(tmp_path):
    cells = [
        ("markdown", "# My game"),
        ("code", "%pip install x\n"),
        ("code", edited("global_list.py", "max(scores, key", "min(scores, key")),
    ]
    notebook = {
        "cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]
    }
    examination = checked(written(tmp_path / "tp.ipynb", json.dumps(notebook)))
    text = report_text(load_language("en"), examination)
    lines = edited("global_list.py").splitlines()
    assert f"at tp.ipynb, code cell 2, line {len(lines)} (board[best_move()]" in text
    assert f"(tp.ipynb, code cell 2, line {lines.index('def best_move():') + 1})" in text
    assert "not a notebook" in refusal(written(tmp_path / "tp.ipynb", "[1]"))


def test_a_file_beside_the_program_is_found_from_any_folder(tmp_path):
    written(tmp_path / "empty.txt", "_")
    program = 'EMPTY = open("empty.txt").read()\n' + edited("global_list.py", '" "', "EMPTY")
    assert "an empty cell is '_'" in reading_of_a_correct(written(tmp_path / "mine.py", program))


def test_a_position_that_is_also_kept_elsewhere_gives_no_verdict(tmp_path):
    changes = (
        'for cell in range(9):\n        if board[cell] == " ":',
        "for cell in free:\n        if board[cell] == ' ':",
    )
    game = """
free = list(range(9))
while len(free) > 1:
    cell = int(input())
    if cell in free:
        free.remove(cell)
        board[cell] = "X"
        cell = best_move()
        free.remove(cell)
        board[cell] = "O"
"""
    program = edited("global_list.py", *changes).partition("while ")[0] + game
    assert verdict_on(written(tmp_path / "mine.py", program)) in ("correct", "not graded")


def test_a_game_that_sticks_in_its_first_turn_is_graded_if_it_moves_on_some_small_board(tmp_path):
    game = """
while " " in board:
    board[int(input())] = "X"
    cell = best_move()
    if board.count(" ") == 8:
        raise MemoryError
    board[cell] = "O" if board[0] != "X" else " "
"""
    assert verdict_on(written(tmp_path / "mine.py", SEARCH + game)) == "faulty"


def test_a_right_function_that_its_game_never_calls_is_not_called_correct(tmp_path):
    game = "while True:\n    board[int(input())] = 'X'\n    board[board.index(' ')] = 'O'\n"
    examination = checked(written(tmp_path / "mine.py", SEARCH + game))
    assert examination.report.passed
    assert examination.verdict == "not graded"


def test_with_no_game_the_arguments_are_not_chosen_but_can_be_given():
    message = refusal(PROGRAMS / "three_lists.py")
    assert "does not choose the arguments of minimax(state, depth, player)" in message
    call = "minimax(board, 9, player)"
    with started(PROGRAMS / "three_lists.py", call=call) as bot:
        assert bot.ask(Position("XX./OO./X.. O")) == "c2"


def test_a_call_in_python_may_be_any_expression(tmp_path):
    program = written(tmp_path / "mine.py", SEARCH.replace("max(scores, key=scores.get)", "scores"))
    assert "gave no legal move" in refusal(program)
    call = "max(best_move().items(), key=lambda item: item[1])[0]"
    assert reading_of_a_correct(program, call=call).startswith(f"For O, Tateti calls {call}.")


@needs_compiler
def test_a_call_in_c_is_compiled_with_the_program():
    call = "best_move().row * 3 + best_move().column"
    assert call in reading_of_a_correct(PROGRAMS / "global_chars.c", call=call)
    assert "no_such" in refusal(PROGRAMS / "global_chars.c", call="no_such + 1")


@needs_compiler
def test_a_move_that_is_given_through_pointers(tmp_path):
    program = edited(
        "global_chars.c",
        *("struct Move best_move(void)", "void best_move(int *row, int *column)"),
        *("move.row =", "*row =", "move.column =", "*column =", "    return move;", ""),
        *("best_move().row", "0"),
    )
    assert reading_of_a_correct(written(tmp_path / "ttt.c", program), call="best_move(row, column)")


@needs_compiler
def test_a_crash_in_a_header_in_a_subfolder_names_the_header(tmp_path):
    written(
        tmp_path / "util/crash.h", "static void crash(void)\n{\n    *(volatile int *)8 = 0;\n}\n"
    )
    program = '#include "util/crash.h"\nint board[3][3];\nvoid ia_move(int player) { crash(); }\n'
    with started(written(tmp_path / "ttt.c", program)) as bot:
        assert "In util/crash.h, line 3" in failure(bot)


@pytest.mark.parametrize(("file", "command"), [("A.java", "java A.java"), ("a.js", "node a.js")])
def test_another_language_is_shown_the_command_form(file, command):
    assert f'"{command}"' in refusal(file)
