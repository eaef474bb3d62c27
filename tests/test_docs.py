"""The docs' Python examples run as doctests. This holds the rest of them to the product."""

import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.bots import needs_compiler
from support.driver import Driver

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(language):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    for target, anchor in re.findall(r'(?:\]\(|src=")([^)"#]*)#?([^)"]*)', page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_quoted_code_is_the_real_code():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "src").rglob("*.pyx"))
    for block in blocks("cython"):
        assert block in source
    assert len(blocks("cython")) >= 4  # minimax and alpha-beta's loop, in both languages


@pytest.mark.parametrize("name", ["how-the-computer-plays.md", "como-juega-la-computadora.md"])
def test_the_files_named_beside_the_originals_functions_exist(name):
    paths = re.findall(r"`([\w/]+(?:\.pyx?|/))`", (ROOT / "docs" / name).read_text("utf-8"))
    package = ROOT / "src/tateti"
    missing = {p for p in paths if p != "src/tateti/" and not any(package.rglob(p.rstrip("/")))}
    assert len(paths) > 10
    assert missing == set()


def test_shown_output_is_the_real_output(tateti):
    examples = "".join(blocks("console")).split("$ tateti ")[1:]
    assert examples
    for example in examples:
        command, output = example.split("\n", 1)
        assert tateti(*shlex.split(command)) == (0, output, "")


@needs_compiler
def test_the_shown_cause_is_the_real_one(tateti, monkeypatch, sweep):
    monkeypatch.chdir(ROOT / "examples")
    for language, block in sweep(zip(("en", "es"), blocks("report"), strict=True), 1):
        assert block in tateti("check", "with_a_fault.c", "--lang", language).out


def test_a_player_needs_only_what_the_manual_lists():
    page = (ROOT / "docs/development.md").read_text("utf-8")
    listed = re.findall(r"`(\w+)`", re.search(r"\*\*A player\*\* is a class with .*", page)[0])
    members = {
        "name": "first free",
        "allows_undo": True,
        "choose": lambda line, rng, stop: line.position.legal_moves[0],
    }
    driver = Driver(mode="computer", bot=SimpleNamespace(**{one: members[one] for one in listed}))
    for move in ("b1", "b2", "b3"):
        driver.play(move).wait(2)
    assert driver.moves == ["b1", "a1", "b2", "c1", "b3"]
    driver.keys("u")
    assert driver.moves == ["b1", "a1", "b2", "c1"]
