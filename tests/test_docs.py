"""The docs' Python examples run as doctests. This holds the rest of them to the product."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(language):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_quoted_code_is_the_real_code():
    source = (ROOT / "src/tateti/_minimax.pyx").read_text("utf-8")
    assert [block in source for block in blocks("cython")] == [True, True]


def test_shown_output_is_the_real_output(tateti):
    examples = "".join(blocks("console")).split("$ tateti ")[1:]
    assert examples
    for example in examples:
        command, output = example.split("\n", 1)
        assert tateti(*shlex.split(command)) == (0, output, "")
