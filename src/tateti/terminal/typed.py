"""What a line typed in `tateti text` says."""

import re
import unicodedata

from tateti.position import Position, rules_of, state_of
from tateti.rules.notation import CELLS
from tateti.text.language import Language

COMMANDS = (
    *("board", "score", "undo", "redo", "hint", "values"),
    *("why", "review", "new", "help", "quit"),
)
_SHORT_FORMS = {"": "board", "?": "help", "q": "quit", "exit": "quit"}

_PLACE = r"([a-i][1-9]|[1-9])"
_ONE_OR_TWO_PLACES = rf"{_PLACE}(?:[\s,>-]*{_PLACE})?"
_ROW_AND_COLUMN = r"\(?([123])(?:\s*,\s*|\s+)([123])\)?"


def plain_words(line: str) -> str:
    """Without case, accents or stray spaces, which people type as they please."""
    letters = unicodedata.normalize("NFKD", " ".join(line.lower().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def typed_command(line: str, words: Language) -> str | None:
    """In English, or in the player's language, which may have several words for one."""
    names = {
        plain_words(word).replace(" ", ""): name
        for name in COMMANDS
        for word in words(f"command.{name}").split(",")
    }
    typed = plain_words(line).replace(" ", "")
    typed = typed.strip("¿?") or typed
    return typed if typed in COMMANDS else (_SHORT_FORMS | names).get(typed)


def typed_move(line: str, position: Position) -> str | None:
    """The move that it spells, legal or not."""
    rules, state, typed = rules_of(position), state_of(position), plain_words(line)
    if rules.cells == CELLS and not rules.paths and (found := re.fullmatch(_ROW_AND_COLUMN, typed)):
        return "abc"[int(found[2]) - 1] + found[1]
    found = re.fullmatch(_ONE_OR_TWO_PLACES, typed)
    places = [place for place in found.groups() if place] if found else []
    if all(map(str.isdigit, places)):
        return rules.move_of_digits(state, "".join(places))
    cells = [rules.move_of_digits(state, one) if one.isdigit() else one for one in places]
    return "".join(map(str, cells)) if all(cell in rules.cells for cell in cells) else None
