"""A learning platform's zip is a class, and a student's own zip is one program."""

import csv
import io
import unicodedata
import zipfile
from pathlib import Path

import pytest

from support.bots import asking, edited, refusal, started, with_no_cause
from tateti import Position
from tateti.checking import zips
from tateti.checking.submissions import find_submissions

RIGHT = edited("global_list.py")
FAULTY = edited("global_list.py", "minimax(False)", "minimax(True)")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def found(tmp_path):
    def find(files, name="curso.zip"):
        (tmp_path / name).write_bytes(zipped(files))
        (tmp_path / "unpacked").mkdir()
        return find_submissions(str(tmp_path / name), tmp_path / "unpacked")

    return find


@asking()
@with_no_cause()
def test_a_teacher_gets_a_row_for_each_student_of_a_moodle_export(tateti, tmp_path):
    julian = unicodedata.normalize("NFD", "Julián Ávila")
    export = {
        f"{julian}_101_assignsubmission_file_/main.py": RIGHT,
        f"{julian}_101_assignsubmission_file_/main (1).py": "not Python",
        "Ana Pérez_102_assignsubmission_file_/tp.zip": zipped({"tp/juego.py": FAULTY}),
        "Beto_103_assignsubmission_file_/informe.pdf": "%PDF",
        "__MACOSX/._main.py": "\0",
    }
    (tmp_path / "curso.zip").write_bytes(zipped(export))
    outputs = ["--csv", tmp_path / "notas.csv", "--feedback", tmp_path / "pages", "--lang", "es"]
    status, out, _ = tateti("check", tmp_path / "curso.zip", *outputs)
    text = (tmp_path / "notas.csv").read_text("utf-8-sig")
    rows = [row[:2] for row in csv.reader(io.StringIO(text), delimiter=text[len("student")])]
    assert status == 1
    assert rows[1:] == [
        ["Ana Pérez", "con fallas"],
        ["Beto", "sin calificar"],
        ["Julián Ávila", "correcto"],
    ]
    assert "\nJulián Ávila " in out
    pages = sorted(page.name for page in (tmp_path / "pages").iterdir())
    assert pages == ["Ana Pérez.txt", "Beto.txt", "Julián Ávila.txt"]
    page = (tmp_path / "pages/Ana Pérez.txt").read_text("utf-8")
    assert page.startswith("El programa de Ana Pérez todavía no es correcto")


@pytest.mark.parametrize(
    "names",
    [
        [
            "Ana_1_assignsubmission_file_main.py",
            "Ana_1_assignsubmission_file_ia.py",
            "Beto_2_assignsubmission_file_tp.py",
        ],
        ["TP 5/Ana - main.py", "TP 5/Ana - ia.py", "TP 5/Beto - tp.py"],
        ["entregas/Ana/main.py", "entregas/Ana/ia.py", "entregas/Beto.py"],
    ],
)
def test_each_students_files_come_together_under_their_own_names(found, names):
    ana, beto = found(dict.fromkeys(names, RIGHT))
    assert (ana.student, beto.student) == ("Ana", "Beto")
    assert sorted(file.name for file in Path(ana.spec).iterdir()) == ["ia.py", "main.py"]


def test_two_students_with_one_name_get_a_row_each(found):
    assert len(found({f"Ana_{n}_assignsubmission_file_/a.py": RIGHT for n in (1, 2)})) == 2


def test_a_zip_of_one_program_is_one_submission_and_can_be_played(found, tmp_path):
    search, _, game = RIGHT.partition("while ")
    files = {"tp/ia.py": search, "tp/main.py": f"from ia import *  # minimax\nwhile {game}"}
    [ana] = found(files | {"tp/backup/ia.py": search}, "ana.zip")
    assert ana.student == "ana"
    with started(tmp_path / "ana.zip") as bot:
        assert bot.sides == "O"


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"../outside.py": ""}, "leads outside"),
        ({"a/..\\..\\outside.py": ""}, "leads outside"),
        ({"/outside.py": ""}, "leads outside"),
        ({"C:/outside.py": ""}, "leads outside"),
        ({"a/" * 30 + "outside.py": ""}, "one inside another"),
        ({"outside.py": "", "zeros": bytes(2_000_000)}, "more than 1 MB"),
    ],
)
def test_a_bad_zip_is_refused_before_anything_is_unpacked(
    found, tmp_path, monkeypatch, files, told
):
    monkeypatch.setattr(zips, "MOST_UNPACKED", 1_000_000)
    [refused] = found({"first.py": RIGHT} | files)
    assert told in refusal(refused.spec)
    assert list(tmp_path.rglob("*.py")) == []


def test_one_students_bad_zip_costs_only_their_row(found):
    nested = zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})})
    plain = zipped({"c.py": "def move(position): return 'b2'"})
    deep, damaged, sound = found({"a.zip": nested, "b.zip": "PK", "c.zip": plain})
    assert "one inside another" in refusal(deep.spec)
    assert "cannot be unpacked" in refusal(damaged.spec)
    with started(sound.spec) as bot:
        assert bot.ask(Position()) == "b2"
