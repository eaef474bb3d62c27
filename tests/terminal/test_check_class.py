"""`tateti check` for a teacher: a whole class, its spreadsheet and its feedback."""

import csv
import io

import pytest

from support.bots import CASES, asking, examined, needs_compiler, written
from support.mutants import source
from tateti.checking.exports import feedback_names, write_csv
from tateti.checking.grading import Report
from tateti.text.language import load_language

HANGS = "def move(position):\n    while True:\n        pass\n"
CRASHES = "def move(position):\n    raise ValueError('=1+1')\n"


def rows_of(file):
    text = file.read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=text[len("student")]))


@needs_compiler
@asking()
def test_each_submission_gets_its_own_row_and_page(tateti, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "entregas"
    written(folder / "a Muñoz/ttt.c", (CASES / "swapped_min.c").read_text("utf-8"))
    written(folder / "b.c", "int main( {")
    written(folder / "d.py", CRASHES)
    written(folder / "e.c", source("negamax.c"))
    outputs = ["--csv", "notas.csv", "--feedback", "pages"]
    status, _, _ = tateti("check", "entregas/*", *outputs)

    assert status == 1
    assert (tmp_path / "notas.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent")  # for Excel
    faulty, broken, crashing, correct = rows_of(tmp_path / "notas.csv")
    counts = ["positions", "best", "slower", "mistakes", "errors"]
    assert list(faulty) == ["student", "verdict", "bot", "sides", *counts, "cause", "error"]
    assert [(row["student"], row["verdict"]) for row in rows_of(tmp_path / "notas.csv")] == [
        ("a Muñoz", "faulty"),
        ("b", "not graded"),
        ("d", "faulty"),
        ("e", "correct"),
    ]
    assert faulty["bot"].endswith("a Muñoz")
    assert "minimax" in faulty["cause"]
    assert "does not compile" in broken["error"]
    assert broken["positions"] == ""
    assert "ValueError" in crashing["error"]
    assert int(correct["positions"]) == int(correct["best"]) + int(correct["slower"]) > 0

    pages = {page.name: page.read_text("utf-8") for page in (tmp_path / "pages").iterdir()}
    assert sorted(pages) == ["a Muñoz.txt", "b.c.txt", "d.py.txt", "e.c.txt"]
    assert "The cause is in minimax" in pages["a Muñoz.txt"]


def test_one_that_hangs_costs_only_its_own_row(tateti, tmp_path):
    programs = [written(tmp_path / "a.py", HANGS), written(tmp_path / "b.py", "def move(")]
    tateti("check", *programs, "--seconds", 0.02, "--csv", tmp_path / "notas.csv")
    hanging, broken = rows_of(tmp_path / "notas.csv")
    assert (hanging["verdict"], hanging["positions"]) == ("faulty", "3")
    assert "no answer within" in hanging["error"]
    assert "SyntaxError" in broken["error"]


@pytest.mark.parametrize("name", ["=1+1.c", "+a.c", "-a.c", "@a.c", " =a.c", "a;=1.c", "\t=1.c"])
def test_no_name_becomes_a_formula_whichever_sign_splits_the_cells(tmp_path, name):
    write_csv(
        tmp_path / "a.csv", [examined(name, Report("classic", "O"))], False, load_language("en")
    )
    text = (tmp_path / "a.csv").read_text("utf-8-sig")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_feedback_names_are_plain_different_and_inside_the_folder():
    specs = ["../../a.c", "/etc/a.c", "C:\\tp\\A.c", "a.c", "A.c", "..", "con.c", "x" * 300]
    names = feedback_names(specs)
    assert len({name.lower() for name in names}) == len(specs)
    for name in names:
        assert not set(name) & set("/\\:")
        assert not name.startswith((".", "con."))
        assert len(name) < 100
    assert feedback_names(["tp/ana/ttt.c", "tp/beto/ttt.c"]) == ["ana_ttt.c.txt", "beto_ttt.c.txt"]


def test_a_spreadsheet_that_cannot_be_written_stops_the_check_before_it_begins(tateti, tmp_path):
    bot = written(tmp_path / "bot.py", f"open({str(tmp_path / 'ran')!r}, 'w')\ndef move(p): ...")
    status, _, err = tateti("check", bot, "--csv", tmp_path / "missing/notas.csv")
    assert status == 1
    assert "cannot write" in err
    assert not (tmp_path / "ran").exists()


def test_a_forgotten_name_after_csv_does_not_overwrite_a_submission(tateti, tmp_path):
    submission = written(tmp_path / "ana.c", "int board[3][3];")
    assert tateti("check", "--csv", submission, "beto.c").status == 2
    assert (tmp_path / "ana.c").read_text() == "int board[3][3];"
