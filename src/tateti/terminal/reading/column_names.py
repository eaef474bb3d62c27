"""What the names in a header row say about their columns, in English or Spanish."""

import re

from tateti.rules.notation import CELLS

_ROLES = {
    "side": r"((side|player) )?to (move|play)|((next|current) )?(side|player|turn)|next|turno"
    r"|juega|mueve|jugador|lado|bando",
    "order": r"order|orden",
    "result": r".*\b(winner|won|result|outcome|class|label"
    r"|ganador|gana|resultado|clase|etiqueta)\b.*",
    "name": r"|#|n|no|nr|num|number|id|index|name|game|n[úu]mero|nombre|partida|.* id",
}
_WHOLE_BOARD = ("board", "position", "state", "tablero", "posición", "posicion")
_ROWS = ("top|upper|t|arriba", "middle|mid|centre|center|m|medio|centro", "bottom|lower|b|abajo")
_COLUMNS = ("left|l|izquierda", "middle|mid|centre|center|m|c|medio|centro", "right|r|derecha")
_PLACES = [rf"({row}) ?({column})( \w+)?" for row in _ROWS for column in _COLUMNS]


def role_of(name: str) -> str | None:
    """None for a column that may hold the board."""
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, _words(name))), None)


def board_columns(header: list[str]) -> list[int] | None:
    """In the board's order, wherever they stand, if their names tell which they are."""
    names = list(map(_words, header))
    for patterns in (CELLS, _PLACES, ["|".join(_WHOLE_BOARD)]):
        found = [[n for n, name in enumerate(names) if re.fullmatch(p, name)] for p in patterns]
        if all(found):
            return [columns[0] for columns in found]
    return _numbered(names, count=9) or _numbered(names, count=3)


def _numbered(names: list[str], count: int) -> list[int] | None:
    """`c1` to `c9`, `cell 0 0` to `cell 2 2`, `x0y0` to `x2y2`, or `row 1` to `row 3`."""
    shapes = [re.sub(r"\d", "0", name) for name in names]
    for shape in shapes:
        is_the_board = count == 9 or re.fullmatch("(r|row|f|fila) ?0", shape)
        if "0" in shape and shapes.count(shape) == count and is_the_board:
            columns = [column for column, other in enumerate(shapes) if other == shape]
            step = -1 if re.search(r"\b(x|c|col\w*) ?0 ?(y|r|row|f|fila) ?0", shape) else 1
            return sorted(columns, key=lambda column: re.findall(r"\d", names[column])[::step])
    return None


def family_of(name: str) -> str:
    """What the names of neighbouring cells share: c9 and c10, or low-left and low-right."""
    return re.sub(r"\d+", "0", _words(name).partition(" ")[0])


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", name.lower()))
