"""Programs such as students hand in, each of which stands for a way to give a wrong verdict."""

import json
import re

from support.bots import (
    CASES,
    EXAMPLES,
    PROGRAMS,
    asking,
    checked,
    edited,
    needs_compiler,
    needs_cpp_compiler,
    started,
    verdict_on,
    with_no_cause,
    written,
)
from tateti import Position, analyse
from tateti.checking.exports import as_json
from tateti.checking.pruning import count_search
from tateti.checking.report import report_text
from tateti.text.language import load_language


def told(examination, language="en"):
    return report_text(load_language(language), examination)


def test_a_game_that_asks_for_a_shallow_search_is_faulty_in_that_call():
    examination = checked(CASES / "shallow_call.py")
    assert examination.verdict == "faulty"
    assert "The cause is in the game's own call" in told(examination)
    assert re.search(r"minimax\(board, 2, True\).*depth = 2.*line 25", told(examination))
    for language in ("es", "es-AR"):
        assert "La causa está en la llamada que hace el juego" in told(examination, language)
        assert "Su juego mueve segundo" in told(examination, language)


@needs_cpp_compiler
@with_no_cause()
def test_each_side_is_played_through_its_own_function():
    result = as_json(checked(CASES / "two_choosers.cpp"))
    assert (result["verdict"], result["sides"]) == ("correct", "XO")


@needs_compiler
@asking()
@with_no_cause()
def test_the_handouts_first_form_is_correct_as_o_unless_both_sides_are_asked_for(tateti):
    status, out, _ = tateti("check", PROGRAMS / "handout_first.c", "--json")
    assert (status, json.loads(out)["verdict"], json.loads(out)["sides"]) == (0, "correct", "O")
    status, out, _ = tateti("check", PROGRAMS / "handout_first.c", "--side", "both")
    assert status == 1
    assert "A mistake as X" in out
    assert "A mistake as O" not in out


@needs_compiler
def test_a_search_that_plays_very_badly_is_still_graded():
    examination = checked(CASES / "swapped_min.c")
    assert (examination.verdict, examination.cause.function.name) == ("faulty", "minimax")


def test_a_right_search_is_not_blamed_for_its_helper():
    examination = checked(CASES / "helper_blames_search.py")
    assert (examination.verdict, examination.cause.function.name) == ("faulty", "outcome")


def test_a_time_out_alone_has_no_cause_and_is_no_proof_of_a_fault():
    examination = checked(CASES / "timeout_blames_winner.py", "X", 0.1, [Position()])
    assert examination.report.totals["errors"] == 1
    assert (examination.verdict, examination.cause) == ("not graded", None)
    assert "--seconds" in told(examination)


@needs_compiler
def test_what_a_check_should_have_returned_is_the_winners_own_mark():
    cause = checked(CASES / "wrong_expected.c").cause
    winner = Position(cause.position).outcome.winner
    assert (cause.function.name, cause.expected) == ("check_winner", {"X": "1", "O": "2"}[winner])
    assert cause.returned != cause.expected


@needs_compiler
def test_the_evidence_is_a_call_that_the_program_makes_and_would_answer_otherwise_if_mended():
    examination = checked(CASES / "wrong_evidence.c")
    position = Position(examination.cause.position)
    assert position.outcome.winner == "X"  # the only line that is wrong
    assert position.turn == "O"
    assert re.search(r"minimax\(board, \d, 1\) returns \d here.*less than 0", told(examination))


@needs_cpp_compiler
def test_a_board_that_is_a_vector():
    assert verdict_on(CASES / "vector_board.cpp") == "correct"


@with_no_cause()
def test_a_search_that_never_prunes_is_correct_and_is_told_so(tmp_path):
    with started(CASES / "never_prunes.py") as bot:
        never = count_search(next(turn for turn in bot.turns if turn.side == "X"))
    assert (never.calls["calls"], never.calls["minimax"], never.prunes) == (7331, 7332, False)
    assert never.never_cuts_off

    source = re.sub(
        "pass  #.*", "alpha = max(alpha, best)", (CASES / "never_prunes.py").read_text()
    )
    examination = checked(written(tmp_path / "prunes.py", source), "O")
    search = as_json(examination)["search"]
    assert list(search) == ["position", "calls", "minimax", "alpha_beta", "prunes"]
    assert search["prunes"]
    assert search["alpha_beta"] <= search["calls"] < search["minimax"] / 2
    assert "never cuts off" not in told(examination)

    examination.search = never
    assert examination.verdict == "correct"
    assert "It passes α and β, but it never cuts off." in told(examination)


def test_a_larger_board_is_not_graded_for_that_reason():
    examination = checked(CASES / "four_by_four.py")
    assert examination.verdict == "not graded"
    assert "Its board is 4×4" in told(examination)


@needs_compiler
def test_the_report_has_each_step_and_shows_the_cause_with_its_line(tmp_path):
    source = (EXAMPLES / "with_a_fault.c").read_text("utf-8") + "int f(void) { int unused; }\n"
    out = told(checked(written(tmp_path / "ttt.c", source)))
    steps = dict(re.findall(r"(?m)^([\w' ]+): +(.*)", out.split("\n\n")[1]))
    assert list(steps) == ["Built", "Read", "Board's checks", "Scores", "Choice", "Search"]
    assert {"is_winner: wrong", "is_full_board: right"} <= set(steps["Board's checks"].split("; "))
    shown = re.search(r"The cause is in is_winner. Look at (.*)\n.*\n(.*\n.*\n.*)\n(.*)", out)
    [side] = {Position(shown[1])[cell] for cell in ("c1", "b2", "a3")}
    assert "".join(re.findall(r"[XO.]", shown[2])) == shown[1][:11].replace("/", "")
    call = f"is_winner({' XO'.index(side)})"
    assert shown[3].startswith(f"{call} returns 0 here, but {side} has the diagonal c1–a3")
    line = int(re.search(r"ttt.c, line (\d+)", shown[3])[1])
    assert source.splitlines()[line - 1] == "int is_winner(int player)"
    assert re.search(r"The compiler warns \(-Wall\):\n(.*\n)*  ttt.c:\d+:.*unused", out)


@needs_compiler
def test_a_wrong_choice_is_told_with_the_programs_own_scores(tmp_path):
    source = edited("handout_first.c", "bestValue = moveValue;", "")
    examination = checked(written(tmp_path / "ttt.c", source))
    cause, text = examination.cause, told(examination)
    scores = {move: int(score) for move, score in cause.own_scores}
    values = analyse(Position(cause.position))
    assert set(scores) == set(values)
    assert scores[cause.expected] < scores[cause.returned]
    assert values[cause.expected] > values[cause.returned]
    assert "only the choice is wrong: ia_move(2) plays" in text
    assert re.search(rf"  {cause.returned} .* <- it played this", text)


def test_a_right_part_of_a_check_is_not_blamed(tmp_path):
    parts = """
def gano_recta(mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES[:6])
def gano_diagonal(mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES[6:])
def gano(mark):
    return gano_recta(mark) or gano_diagonal(mark)
def minimax("""
    source = edited("global_list.py", "\ndef minimax(", parts, "max(scores, key", "min(scores, key")
    assert checked(written(tmp_path / "mine.py", source)).cause.function.name == "best_move"
