"""The docs' Python examples run as doctests. This holds the rest of them to the product."""

import re
import shlex
from pathlib import Path

import pytest

from support.bots import needs_compiler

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
def test_the_shown_cause_is_the_real_one(tateti, monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    for language, block in zip(("en", "es"), blocks("report"), strict=True):
        assert block in tateti("check", "with_a_fault.c", "--side", "O", "--lang", language).out
