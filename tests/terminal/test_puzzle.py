import json
from datetime import date

import pytest

from tateti import Position
from tateti.learn.exercise import WinIn
from tateti.learn.puzzles import make_puzzle
from tateti.position import move_of_digits
from tateti.rules import RULES

FORK = ("puzzle", "--moves", 2, "--seed", 1)  # O.X/.../.XO X, which b2 wins


def test_json_prints_the_puzzle_and_asks_nothing(tateti):
    status, out, err = tateti("puzzle", "--rules", "vanishing", "--moves", 4, "--seed", 7, "--json")
    puzzle = make_puzzle("vanishing", 7, 4)
    assert status == 0
    assert err == ""
    assert json.loads(out) == {
        "position": str(puzzle.position),
        "rules": "vanishing",
        "moves": 4,
        "answer": puzzle.answer,
    }


def test_the_seed_defaults_to_the_date(tateti, monkeypatch):
    class FixedDate(date):
        @classmethod
        def today(cls):
            return cls(2026, 1, 31)

    monkeypatch.setattr("tateti.terminal.puzzle.date", FixedDate)
    assert tateti("puzzle").out == tateti("puzzle", "--seed", 20260131).out
    assert tateti("puzzle", "--seed", 0).out.startswith("Puzzle 0: Classic.")


@pytest.mark.parametrize("moves", [0, -1, 7])
def test_a_length_that_the_rule_set_lacks_is_a_wrong_value(tateti, moves):
    status, out, err = tateti("puzzle", "--rules", "ultimate", "--moves", moves)
    assert status == 2
    assert out == ""
    assert err.endswith(f"no puzzle of length {moves}; its lengths are 1, 2, 3, 4, 5, 6\n")


@pytest.mark.parametrize("rules", RULES)
def test_a_puzzle_is_played_to_its_end(tateti, rules):
    attempt = WinIn(make_puzzle(rules, 0, 3).position, 3)
    moves = [attempt.record(attempt.find_answer()).move for _ in range(3)]
    typed = "\n".join([*moves, "help"])
    status, out, _ = tateti("puzzle", "--rules", rules, "--moves", 3, "--seed", 0, stdin=typed)
    assert status == 0
    assert f"{attempt.start.turn} plays and wins in 3 moves." in out
    assert out.count("Right.") == 2
    assert out.endswith("Solved!\n")


def test_a_wrong_move_is_refuted_and_taken_back(tateti):
    out = tateti(*FORK, stdin="b1\nanswer\n5\n3 1\n").out
    assert "X plays b1.\nO plays b2.\n" in out
    assert "You didn't block b2, so O can win there.\nTry again, or type answer.\n" in out
    assert out.count("1  O  .  X\n2  .  .  .\n3  .  X  O\n") == 2
    assert "b2 wins. Play it to go on.\n" in out
    assert out.endswith("Solved!\n")


@pytest.mark.parametrize(
    ("line", "response"),
    [
        ("a1", "already taken"),
        ("values", "'values' is not a move or a command here"),
        ("\x1b[2J", r"'\x1b[2J' is not"),
        ("x" * 1001, "longer than"),
        ("", "Row 1: O, empty, X."),
        ("?", "answer: say which move wins."),
        ("hint", "b2 wins."),
    ],
    ids=range(7),
)
def test_a_line_that_is_no_move_is_answered_and_the_puzzle_goes_on(tateti, line, response):
    out = tateti(*FORK, stdin=f"{line}\nb2\na3\n").out
    assert response in out
    assert out.endswith("Solved!\n")


def test_quit_leaves_without_giving_the_answer(tateti):
    status, out, _ = tateti(*FORK, stdin="quit\nb2\n")
    assert status == 0
    assert "b2" not in out


def test_with_a_free_choice_in_ultimate_the_board_and_the_cell_may_come_on_two_lines(tateti):
    puzzles = ((seed, make_puzzle("ultimate", seed, 1)) for seed in range(50))
    seed, puzzle = next(pair for pair in puzzles if str(pair[1].position).endswith("*"))
    empty = Position(rules="ultimate")
    pairs = (board + cell for board in "123456789" for cell in "123456789")
    digits = next(pair for pair in pairs if move_of_digits(empty, pair) == puzzle.answer)
    options = ("--rules", "ultimate", "--moves", 1, "--seed", seed)
    out = tateti("puzzle", *options, stdin="\n".join(digits)).out
    assert "Now type the cell's number." in out
    assert out.endswith("Solved!\n")


@pytest.mark.parametrize(("lang", "invitation"), [("es", "Prueba otra"), ("es-AR", "Probá otra")])
def test_it_speaks_spanish(tateti, lang, invitation):
    out = tateti(*FORK, "--lang", lang, stdin="b1\nRespuesta\nb2\na3\n").out
    assert invitation in out
    assert "Gana la jugada b2." in out
    assert out.endswith("¡Resuelto!\n")
