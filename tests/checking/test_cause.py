"""Faults are planted in correct programs one at a time, and each is laid on its own function."""

import json
import re

from support.bots import EXAMPLES, PROGRAMS, checked, edited, needs_compiler, written
from tateti import Position
from tateti.checking.report import report_text
from tateti.text.language import load_language

pytestmark = needs_compiler

CENTRE_FIRST = """def minimax(board):
    if board[1][1] is EMPTY:
        return 1, 1
"""
MOVERS_LINES_ONLY = "int(winner(board) == player(board)) * (1 if player(board) == X else -1)"
# Each fault is the function that it is in, an old text and its new one.
FAULTS = {
    "handout_first.c": [
        ("is_winner", "return board[2][0] == player &&", "return 0 &&"),
        ("is_winner", "int i = 0; i < 3", "int i = 0; i < 2"),
        ("is_winner", "board[1][i] == player && board[2][i] == player", "board[1][i] == player"),
        ("is_winner", "if (board[0][0] == player &&", "if ((board[0][0] = player) &&"),
        ("is_full_board", "n < 9", "n < 8"),
        ("is_full_board", "if (is_empty(n % 3", "if (!is_empty(n % 3"),
        ("is_empty", "return board[x][y] == 0;", "return board[x][y] == 0 && x + y < 4;"),
        ("add_piece", "x > 2 ||", "x >= 2 ||"),
        ("remove_piece", "    board[x][y] = 0;", "    board[x][y] == 0;"),
        ("minimax", "    if (is_full_board())\n        return 0;\n", ""),
        ("minimax", "depth + 1, !isMaxPlayer", "depth + 1, isMaxPlayer"),
        ("minimax", "isMaxPlayer ? -1000 : 1000", "0"),
        ("minimax", "!isMaxPlayer);\n                remove_piece(x, y);", "!isMaxPlayer);"),
        ("minimax", "isMaxPlayer ? 1 : 2", "2"),
        ("ia_move", "minimax(0, 1)", "minimax(0, 0)"),
        ("ia_move", "add_piece(bestX, bestY", "add_piece(bestY, bestX"),
        ("ia_move", "bestValue = moveValue;", ""),
        ("ia_move", "minimax(0, 1);\n                remove_piece(x, y);", "minimax(0, 1);"),
    ],
    "handout_second.c": [
        ("check_winner", "board[i][0] != 0 && ", ""),
        ("check_winner", "board[2][0] == board[1][1] &&", "board[2][1] == board[1][1] &&"),
        ("is_full", "int y = 0; y < 3; y++", "int y = 1; y < 3; y++"),
        ("minimax", "int winner = check_winner();", "int winner = is_full() ? 0 : check_winner();"),
        ("minimax", "value > best : value < best", "value > best : value > best"),
        ("minimax", "if (is_full())", "if (is_full() || depth == 2)"),
        ("ia_move_minimax", "best_value = -10000", "best_value = 0"),
        ("ia_move_minimax", "minimax(0, 0, currentPlayer)", "minimax(0, 1, currentPlayer)"),
    ],
    "cs50.py": [
        ("winner", "first is not EMPTY and ", ""),
        ("winner", ", (c, e, g)]", "]"),
        ("utility", "{X: 1, O: -1, None: 0}[winner(board)]", MOVERS_LINES_ONLY),
        ("utility", "X: 1, O: -1", "X: -1, O: 1"),
        ("player", "cells.count(X) > cells", "cells.count(X) >= cells"),
        ("actions", "for j in range(3) if", "for j in range(3) if i + j and"),
        ("result", "[row[:] for row in board]", "board[:]"),
        ("terminal", " or not actions(board)", ""),
        ("terminal", "winner(board) is not None or ", ""),
        ("max_value", "highest = -2", "highest = 0"),
        ("min_value", "lowest = min(lowest, ", "lowest = min(2, "),
        ("minimax", "def minimax(board):\n", CENTRE_FIRST),
        ("minimax", "return max(scored)[1]", "sorted(scored)\n    return scored[-1][1]"),
    ],
    # These have other names, so each function's job must be told from what it does.
    "global_list.py": [
        ("gano", ", (2, 4, 6)]", "]"),
        ("minimax", "minimax(not is_maximizing)", "minimax(is_maximizing)"),
        ("minimax", '))\n            board[n] = " "', "))"),
        ("best_move", "minimax(False)", "minimax(True)"),
    ],
    "passed_nine.c": [
        ("ganador", "i < 8", "i < 7"),
        ("negamax", "best == -2 ? 0 : best", "best"),
        ("juega", "top = value;", ""),
    ],
    "global_chars.c": [
        ("has_won", "i < 3", "i < 2"),
        ("best_move", "score > top", "score >= 0"),
    ],
}


def test_each_planted_fault_is_laid_on_its_function(sweep, tmp_path):
    planted = [(name, *fault) for name, faults in FAULTS.items() for fault in faults]
    misplaced = []
    for name, function, old, new in sweep(planted, 2):
        examination = checked(written(tmp_path / name, edited(name, old, new)))
        blamed = examination.cause and examination.cause.function
        if blamed != function:
            misplaced.append((name, old, function, blamed or examination.refusal))
    assert misplaced == []


def test_the_programs_are_correct_before_a_fault_is_planted(sweep):
    for name in sweep(FAULTS, 1):
        examination = checked(PROGRAMS / name)
        assert examination.passed, name
        assert examination.cause is None


def test_a_wrong_check_is_told_with_its_board_its_line_and_the_compilers_warnings(tateti, tmp_path):
    source = (EXAMPLES / "with_a_fault.c").read_text("utf-8") + "int f(void) { int unused; }\n"
    out = tateti("check", written(tmp_path / "ttt.c", source), "--side", "O").out
    shown = re.search(r"The cause is in is_winner. Look at (.*)\n.*\n(.*\n.*\n.*)\n(.*)", out)
    position = Position(shown[1])
    assert {position[cell] for cell in ("c1", "b2", "a3")} == {"X"}
    assert "".join(re.findall(r"[XO.]", shown[2])) == shown[1][:11].replace("/", "")
    assert shown[3].startswith("is_winner(1) returns 0 here, but X has the diagonal c1–a3")
    line = int(re.search(r"ttt.c, line (\d+)", shown[3])[1])
    assert source.splitlines()[line - 1] == "int is_winner(int player)"
    assert re.search(r"The compiler warns \(-Wall\):\n(.*\n)*  ttt.c:\d+:.*unused", out)


def test_a_wrong_choice_is_told_with_the_programs_own_scores(tmp_path):
    source = edited("handout_first.c", "bestValue = moveValue;", "")
    examination = checked(written(tmp_path / "ttt.c", source))
    cause, text = examination.cause, report_text(load_language("en"), examination)
    scores = {move: int(score) for move, score in cause.own_scores}
    assert list(scores) == list(cause.position.legal_moves)
    assert scores[cause.expected] < scores[cause.returned]
    assert "the scores are right, and only the choice is wrong: ia_move plays" in text
    assert "higher is better for X" in text
    assert re.search(rf"  {cause.returned} .* <- it played this", text)
    assert f'tateti explore "{cause.position}"' in text


def test_json_gives_the_cause(tateti):
    out = tateti("check", EXAMPLES / "with_a_fault.c", "--side", "O", "--json").out
    cause = json.loads(out)["cause"]
    assert Position(cause.pop("position")).outcome.winner == "X"
    assert cause == {"function": "is_winner", "returned": "0", "expected": "1"}


PARTS_OF_A_CHECK = """
def gano_recta(mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES[:6])


def gano_diagonal(mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES[6:])


def minimax(is_maximizing):
    if gano_recta("O") or gano_diagonal("O"):
        return 1
    if gano_recta("X") or gano_diagonal("X"):
"""


def test_a_right_part_of_a_check_is_not_blamed(tmp_path):
    whole = (
        '\ndef minimax(is_maximizing):\n    if gano("O"):\n        return 1\n    if gano("X"):\n'
    )
    source = edited("global_list.py", whole, PARTS_OF_A_CHECK, "minimax(False)", "minimax(True)")
    examination = checked(written(tmp_path / "mine.py", source))
    assert examination.report.totals["mistakes"] > 0
    assert examination.cause is None
    assert "cannot tell which function" in report_text(load_language("en"), examination)


def test_a_winner_that_stops_at_a_line_of_blanks_is_blamed(tmp_path):
    winner = """def winner():
    for a, b, c in LINES:
        if board[a] == board[b] == board[c]:
            return board[a]
    return None


def minimax("""
    changes = (
        "def minimax(",
        winner,
        'gano("O")',
        'winner() == "O"',
        'gano("X")',
        'winner() == "X"',
    )
    examination = checked(written(tmp_path / "mine.py", edited("global_list.py", *changes)))
    assert examination.cause.function == "winner"
    assert examination.cause.position.outcome.winner
