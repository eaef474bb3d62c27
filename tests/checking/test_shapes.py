"""Programs of many shapes are understood as they are, and one that is not is never graded."""

import sys

import pytest

from support.bots import (
    PROGRAMS,
    checked,
    edited,
    failure,
    needs_compiler,
    needs_cpp_compiler,
    needs_line_numbers,
    refusal,
    started,
    written,
)
from support.games import cached_values
from tateti import Position
from tateti.checking.report import read_as_text
from tateti.text.language import load_language

# None of these is among the positions with which a reading is chosen: those have fewer free cells.
UNSEEN = ["XX./O../... O", "X../.O./..X O", ".X./X.O/... O", "..X/..X/O.. O"]


def reading_of_a_correct(spec, **options):
    """Ask the program, see that it keeps each position's result, and say how it was read."""
    with started(spec, **options) as bot:
        for position in map(Position, UNSEEN):
            values = cached_values(position)
            assert values[bot.ask(position)].result == max(values.values()).result
        return read_as_text(load_language("en"), bot.read_as)


def test_a_global_list_with_a_game_loop_and_no_main_guard():
    assert reading_of_a_correct(PROGRAMS / "global_list.py") == (
        "Read as best_move(). Its board is the variable board, nine cells, with ' ' for empty,"
        " 'O' for its own pieces and 'X' for its opponent's. It gives an index from 0."
    )


@pytest.mark.parametrize("toolkit", ["tkinter", "a_toolkit_that_is_not_installed"])
def test_a_window_that_opens_at_import_is_never_opened(tmp_path, toolkit):
    source = edited("global_list.py", "def best_move", "def ai_move").partition("while ")[0]
    window = f"import {toolkit} as tk\nroot = tk.Tk()\nlabel = tk.Label(root)\n"
    program = written(tmp_path / "game.py", f"{window}{source}root.mainloop()\n")
    assert reading_of_a_correct(program).startswith("Read as ai_move().")


def test_a_search_that_returns_the_row_the_column_and_the_score():
    reading = reading_of_a_correct(PROGRAMS / "three_lists.py")
    assert reading.startswith("Read as minimax(board, depth, player). Its board is passed to it")
    assert "depth is the number of free cells" in reading


def test_three_lists_passed_to_a_function_that_returns_a_pair(tmp_path):
    chooser = "def best_move(board):\n    return tuple(minimax(board, free(board), 1)[:2])\n"
    counter = "def free(board):\n    return sum(row.count(0) for row in board)\n"
    program = written(tmp_path / "mine.py", edited("three_lists.py") + chooser + counter)
    reading = reading_of_a_correct(program)
    assert reading.startswith("Read as best_move(board).")
    assert reading.endswith("It gives a row and a column.")


def test_the_positions_asked_depend_on_whether_it_is_told_its_side():
    with started(PROGRAMS / "three_lists.py") as told, started(PROGRAMS / "global_list.py") as own:
        assert told.sides == "XO"
        assert own.sides == "O"
        assert own.ask(Position("XX./OO./... X")) == "c1"  # with --side X, its mark is X's


@needs_compiler
def test_a_global_array_of_characters_and_a_struct_for_the_move():
    reading = reading_of_a_correct(PROGRAMS / "global_chars.c")
    assert "the variable grid, 3×3, with '_' for empty, 'o' for its own pieces" in reading


@needs_compiler
@pytest.mark.parametrize("cell", ["int", "signed char"])
def test_a_folder_of_files_that_pass_nine_cells(tmp_path, cell):
    source = edited("passed_nine.c", "int t[9]", f"{cell} t[9]")
    checks, rest = source.split("int negamax(", 1)
    written(tmp_path / "include/tablero.h", f"int ganador(const {cell} t[9]);\n")
    written(tmp_path / "src/tablero.c", checks)
    written(tmp_path / "main.c", f'#include <stdio.h>\n#include "tablero.h"\nint negamax({rest}')
    assert reading_of_a_correct(tmp_path).endswith("It places its piece.")


@needs_cpp_compiler
def test_cpp_whose_marks_are_set_by_main(tmp_path):
    source = edited(
        "global_chars.c",
        *("char computer = 'o', human = 'x';", "#include <iostream>\nchar computer, human;"),
        *("struct Move best_move(void)", "void best_move()"),
        *("    return move;", "    grid[move.row][move.column] = computer;"),
        'printf("%d\\n", best_move().row);',
        "std::cin >> human; computer = human == 'x' ? 'o' : 'x'; best_move();",
    )
    reading = reading_of_a_correct(written(tmp_path / "ttt.cpp", source))
    assert "Tateti also sets computer, human" in reading


@needs_compiler
def test_the_handout_split_into_files_that_include_sdl(tmp_path):
    board, search = edited("handout_first.c").split("int minimax(", 1)
    headings = [line + ";" for line in board.splitlines() if line.endswith(")") and line[0] != " "]
    header = ["#include <SDL2/SDL.h>", "extern int board[3][3];", *headings, ""]
    written(tmp_path / "game.h", "\n".join(header))
    written(tmp_path / "board.c", f'#include "game.h"\n{board}')
    written(tmp_path / "ia.c", f'#include "game.h"\nint minimax({search}')
    written(tmp_path / "main.c", '#include "game.h"\nint main(void) { SDL_Init(SDL_INIT_VIDEO); }')
    assert reading_of_a_correct(tmp_path).startswith("Read as ia_move(player).")
    assert "declared or used, but never defined" in refusal(tmp_path / "ia.c")


@needs_compiler
@needs_line_numbers
def test_a_crash_in_a_header_in_a_subfolder_names_the_header(tmp_path):
    header = "static void crash(void)\n{\n    *(volatile int *)8 = 0;\n}\n"
    written(tmp_path / "util/crash.h", header)
    source = '#include "util/crash.h"\nint board[3][3];\nvoid ia_move(int player) { crash(); }\n'
    written(tmp_path / "ttt.c", source)
    with started(tmp_path) as bot:
        message = failure(bot)
    assert "In util/crash.h, near line" in message


def test_a_file_beside_the_program_is_found_from_any_folder(tmp_path, monkeypatch):
    written(tmp_path / "tp/empty.txt", "_")
    source = edited("global_list.py", '" "', "EMPTY")
    program = written(tmp_path / "tp/mine.py", f'EMPTY = open("empty.txt").read()\n{source}')
    monkeypatch.chdir(tmp_path)
    assert "'_' for empty" in reading_of_a_correct(program)
    assert sorted(file.name for file in (tmp_path / "tp").iterdir()) == ["empty.txt", "mine.py"]


def test_a_folder_of_python_is_its_file_with_the_search(tmp_path):
    written(tmp_path / "main.py", "import ia\ninput()\n")
    written(tmp_path / "ia.py", edited("three_lists.py"))
    assert reading_of_a_correct(tmp_path).startswith("Read as minimax(")
    written(tmp_path / "old.py", edited("three_lists.py"))
    assert "name one: ia.py, old.py" in refusal(tmp_path)


def test_what_is_not_understood_is_not_graded_and_a_call_mends_it(tmp_path):
    source = edited("global_list.py", "return max(scores, key=scores.get)", "return scores")
    program = written(tmp_path / "mine.py", source)
    examination = checked(program)
    assert examination.report is None
    assert "it is not graded" in str(examination.refusal)
    assert '--call "best_move()"' in str(examination.refusal)

    call = "max(best_move().items(), key=lambda item: item[1])[0]"
    assert reading_of_a_correct(program, call=call).startswith(f"Read as {call}.")


def test_marks_that_are_in_no_encoding_get_no_verdict(tmp_path):
    source = edited("global_list.py", '"X"', '"A"', '"O"', '"B"')
    assert "Either its marks are not" in refusal(written(tmp_path / "a.py", source))


@needs_compiler
def test_a_call_in_c_is_compiled_with_the_program():
    call = "best_move().row * 3 + best_move().column"
    reading = reading_of_a_correct(PROGRAMS / "global_chars.c", call=call)
    assert reading.endswith("It gives an index from 0.")
    assert "no_such" in refusal(PROGRAMS / "global_chars.c", call="no_such + 1")


@pytest.mark.parametrize(("file", "command"), [("A.java", "java A.java"), ("a.js", "node a.js")])
def test_another_language_is_shown_the_command_form(file, command):
    assert f'"{command}"' in refusal(file)


def test_marks_and_a_name_that_are_typed_in_are_all_set(tmp_path):
    prompts = 'name = input()\nhuman = input()\ncomputer = "O" if human == "X" else "X"\n'
    greeting = ("    return max(scores", "    print(name)\n    return max(scores")
    source = edited("global_list.py", '"X"', "human", '"O"', "computer", *greeting)
    reading = reading_of_a_correct(written(tmp_path / "mine.py", prompts + source))
    assert reading.endswith("Tateti also sets computer, human, name.")


def test_a_faulty_program_keeps_its_mark_though_it_does_better_with_the_other(tmp_path):
    changes = ("minimax(False)", "minimax(True) + 10 * gano('O')")
    with started(written(tmp_path / "mine.py", edited("global_list.py", *changes))) as bot:
        assert bot.sides == "O"
        assert bot.ask(Position("XX./OO./X.. O")) == "c2"


def test_a_faulty_function_that_takes_a_mark_is_not_given_a_flag(tmp_path):
    source = edited(
        "global_list.py",
        *("def best_move()", "def best_move(player)", 'board[cell] = "O"', "board[cell] = player"),
        *("max(scores, key", "min(scores, key"),
    )
    with started(written(tmp_path / "mine.py", source)) as bot:
        assert read_as_text(load_language("en"), bot.read_as).startswith(
            "Read as best_move(player)"
        )


@needs_compiler
def test_a_move_that_is_given_through_pointers_and_sometimes_not_at_all(tmp_path):
    source = edited(
        "global_chars.c",
        *("struct Move best_move(void)", "void best_move(int *row, int *column)"),
        *("move.row =", "*row =", "move.column =", "*column =", "    return move;", ""),
        *("best_move().row", "0", "int top = -2", "int top = 0"),
    )
    for call in (None, "best_move(row, column)"):
        with started(written(tmp_path / "ttt.c", source), call=call) as bot:
            assert bot.ask(Position("XX./OO./X.. O")) in ("c1", "c2")
            assert "without writing its move" in failure(bot, "XOX/.X./O.. O")


def test_a_file_that_is_no_program_is_called_that(tmp_path):
    message = refusal(written(tmp_path / "entrega.zip", "PK"))
    assert ("cannot be run" if sys.platform == "win32" else "unpack it first") in message
