"""Which files tools/rebuild.py watches and copies. `.ci/rebuilding.py` tries it with a compiler."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

rebuild = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "tools/rebuild.py")))
MODULE = Path("src/game/_search.pyx")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    MODULE.parent.mkdir(parents=True)


def names_used_by(code, files):
    MODULE.write_text(code)
    for name, text in files.items():
        MODULE.with_name(name).write_text(text)
    return {path.name for path in rebuild.sources_of(MODULE)} - {MODULE.name}


@pytest.mark.parametrize(
    "code",
    [
        "from game._table cimport key",
        "from ._table cimport key",
        "cimport game._table as table",
        "from game cimport (\n    _table,\n)",
    ],
)
def test_a_module_uses_what_it_cimports_and_nothing_else(code):
    assert names_used_by(code, {"_table.pxd": "", "_other.pxd": ""}) == {"_table.pxd"}


def test_a_module_uses_its_own_declarations_and_all_that_they_lead_to():
    files = {
        "_search.pxd": "from game._table cimport key",
        "_table.pxd": 'cdef extern from "fast-sums.h": pass',
        "fast-sums.h": '#include "vectors.h"',
        "vectors.h": '#include "fast-sums.h"',
    }
    assert names_used_by("", files) == set(files)


def test_the_chosen_build_takes_the_place_of_any_other():
    first, *_, built = rebuild.compiled_files(MODULE, "debug")
    built.parent.mkdir(parents=True)
    built.write_bytes(b"debug")
    MODULE.with_name(built.name).write_bytes(b"other")
    MODULE.with_name(first.name).write_bytes(b"Python would import this one first")
    rebuild.copy_to_source(MODULE, "debug")
    assert {path.read_bytes() for path in MODULE.parent.iterdir()} == {b"debug"}
