"""What the names of a table's columns, or the keys of a JSON object, say about them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from tateti.rules.notation import CELLS

Choice = tuple[int, ...]  # columns that could be the board, in reading order

# These patterns are for names as `plain_name` spells them. The first that fits gives the role.
_ROLES = {
    "side": r"((side|player) )?to (move|play)|((next|current|whose) )?(side|player|turn)"
    r"|(quien )?(juega|mueve)|turno( de)?|le toca|jugador|lado|bando",
    "order": r"order|orden",
    "rules": r"rules|reglas",
    "ignored": r".*\b(winner|result|outcome|class|label|ganador|resultado|clase|etiqueta)\b.*"
    r"|(.* )?id|name|nombre|unnamed \d+",
    "about the side": r".*\b(turno?|side|player|mover|to move|to play|next|who|jugador|quien"
    r"|juega|mueve|toca)\b.*",
    "unknown": r".*",
}
_SYNONYMS = {
    "board": "position|state|tablero|posicion|estado",
    "row": "fila",
    "top": "upper|arriba|superior",
    "bottom": "lower|abajo|inferior",
    "left": "izquierd[ao]",
    "right": "derech[ao]",
    "middle": "mid|centre|center|medio|centro|central",
}
_ROWS, _COLUMNS = ("top", "middle", "bottom"), ("left", "middle", "right")
_NAMINGS = (  # each in reading order
    CELLS,
    [f"x{x}y{y}" for y in range(3) for x in range(3)],
    [f"{row} {column}" for row in _ROWS for column in _COLUMNS],
    _ROWS,
    ["board"],
)


@lru_cache(1000)
def plain_name(name: str) -> str:
    """Return a name as lower-case words with no accents: "topLeft1" gives "top left 1"."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented)
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.lower()))


def role_of(name: str) -> str:
    """Return what a column beside the board is for: one of the keys of `_ROLES`."""
    return next(role for role in _ROLES if re.fullmatch(_ROLES[role], plain_name(name)))


def columns_called(names: Sequence[str], wanted: str) -> list[int]:
    """Return the columns of that name. Case and accents count only if they tell two apart."""
    exact = [column for column, name in enumerate(names) if name.strip() == wanted]
    alike = [column for column, name in enumerate(names) if plain_name(name) == plain_name(wanted)]
    return exact or alike


def is_named_header(names: Sequence[str], wanted: Sequence[str | int]) -> bool:
    """Say whether the names place a board, or include all those that `--columns` gives."""
    if words := [one for one in wanted if isinstance(one, str) and not one.isdecimal()]:
        return all(columns_called(names, word) for word in words)
    return len(names) > 1 and bool(named_choices(names))


def named_choices(names: Sequence[str]) -> list[Choice]:
    """Return each set of columns that its names place on the board. A repeated name gives two."""
    columns = defaultdict(list)
    for column, name in enumerate(names):
        columns[_place_of(name)].append(column)
    choices: dict[Choice, None] = {}
    for naming in [*_NAMINGS, *map(_run_from, columns)]:
        found = [columns.get(_place_of(name), []) for name in naming]
        may_be_a_keypad = "".join(naming).isdecimal() and found != sorted(found)  # 7,8,9,4,5,6,...
        if found and all(found) and not may_be_a_keypad:
            choices |= {tuple(each[end] for each in found): None for end in (0, -1)}
    has_nine = any(len(choice) == 9 for choice in choices)  # `top` is then a cell, and not a row
    return [choice for choice in choices if not (has_nine and len(choice) == 3)]


@lru_cache(1000)
def _place_of(name: str) -> str:
    """Return one spelling for a place's names: "Top middle square" and "arriba" give "top"."""
    place = re.sub(r"\b0+(?=\d)", "", plain_name(name))
    for word, synonyms in _SYNONYMS.items():
        place = re.sub(rf"\b({synonyms})\b", word, place)
    if re.fullmatch(r"((top|bottom|left|right|middle|row|square|cell) ?){1,3}", place):
        edges = [edge for edge in ("top", "bottom", "left", "right") if edge in place]
        return " ".join(edges) or ("middle" if "middle" in place else place)
    return place


def _run_from(first: str) -> list[str]:
    """Return the names that run on from `first`, like `V1` to `V9`, `A` to `I` or three rows."""
    if numbered := re.fullmatch(r"(\D*)(\d{1,4})(\D*)", first):
        steps = range(3 if numbered[1] == "row " else 9)
        return [f"{numbered[1]}{int(numbered[2]) + step}{numbered[3]}" for step in steps]
    if re.fullmatch(r"(.* )?[a-r]", first):
        return [first[:-1] + chr(ord(first[-1]) + step) for step in range(9)]
    return []
