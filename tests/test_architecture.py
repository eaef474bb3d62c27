"""The seams hold. `lint-imports` checks the folders' order."""

import re
import tomllib
from pathlib import Path

import tateti
from tateti.rules import RULE_SETS

PACKAGE = Path(tateti.__file__).parent
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")
}


def files_with(pattern):
    return {name for name, source in SOURCES.items() if re.search(pattern, source)}


def test_only_the_rules_and_the_choice_of_a_view_know_a_rule_sets_name():
    classes = "|".join(type(rules).__name__ for rules in RULE_SETS.values())
    naming = files_with(rf"""["']({"|".join(RULE_SETS)})["']|\b({classes})\.name""")
    assert "rules/classic.py" in naming
    assert {name for name in naming if not name.startswith("rules/")} <= {"ui/boards/views.py"}


def test_only_position_touches_its_private_fields():
    assert files_with(r"(?<!self)\._(rules|state)\b") == {"position.py"}


def test_the_games_and_the_front_ends_never_see_a_side_as_a_number():
    folders = {name.partition("/")[0] for name in files_with(r"\bstate_of\(")}
    assert "players" in folders
    assert folders.isdisjoint({"game", "saving", "terminal", "ui"})


def test_a_wheel_holds_every_package():
    root = Path(__file__).parents[1]
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
    folders = [path.parent.relative_to(root / "src") for path in root.glob("src/**/__init__.py")]
    listed = set(project["tool"]["setuptools"]["packages"])
    assert {".".join(folder.parts) for folder in folders} - listed == set()
