"""Decides which columns of a table, or which keys of a JSON object, hold the board.

The board is in one column, in three with a row each, or in nine with a cell each. Their names say
which they are or, failing that, they are the only columns whose values can be a board. Where two
choices remain, the table is refused and the user settles it with `--columns`.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from tateti.errors import InvalidPositionError, quoted
from tateti.reading.board import read_board
from tateti.reading.marks import is_cell, is_piece, side_of

Row = Sequence[str]  # a field for each column
Choice = tuple[int, ...]  # columns that could be the board, in reading order

COLUMN_COUNTS = (1, 2, 3, 4, 9, 10)  # a board's 1, 3 or 9, and perhaps one for the side to move

# Names are matched after `plain_name`. An accented letter is optional in these patterns, because
# it is lost from a file that was not saved in UTF-8.
_ROLES = {
    "side": r"((side|player) )?to (move|play)|((next|current|whose) )?(side|player|turn)|next"
    r"|whose move|(quie?n )?(juega|mueve)|turno( de)?|le toca|jugador|lado|bando",
    "order": r"order|orden",
    "rules": r"rules|reglas",
    "result": r".*\b(winner|won|result|outcome|class|label"
    r"|ganador|gana|resultado|clase|etiqueta)\b.*",
    "name": r"|#|n|no|nr|num|number|id|index|name|game|nu?mero|nombre|partida|.* id|unnamed \d+",
}
_ABOUT_THE_SIDE = (
    r"\b(turns?|turno|side|player|jugador|mover|to move|next|who|quie?n|juega|mueve|toca)\b"
)
_ABOUT_A_COUNT = r"\d|\b(number|num|no|count|nu?mero|score|puntos|next move)\b"

_WHOLE_BOARD = r"board|position|state|tablero|posicio?n"
_MIDDLE = "middle|mid|centre|center|m|c|medio|centro|central"
_ROWS = ("top|upper|t|arriba|superior|sup", _MIDDLE, "bottom|lower|b|abajo|inferior|inf")
_COLUMNS = ("left|l|izquierd[ao]|izq", _MIDDLE, "right|r|derech[ao]|der")
_LIKE_A_PLACE = (
    r"\d|top|upper|bottom|lower|left|right|mid|cent(er|r)|corner|edge|north|south|east|west"
    r"|arriba|abajo|medio|izq|derech|esquina|norte|este\b"
    r"|\b(sup|inf|der|sur|up|down|[ns][ewo]|[tmbulc][lmcr])\b"
)
_NUMBER_WORDS = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine",
        "first second third fourth fifth sixth seventh eighth ninth",
        "uno dos tres cuatro cinco seis siete ocho nueve",
    )
    for number, word in enumerate(words.split(), start=1)
}

# What follows the board in the notation: the order of the pieces, or Ultimate's board to play in.
_ORDER = re.compile(r"(?: ?[ ,;][a-cA-C][1-3]){1,9}\Z")
_ULTIMATE = re.compile(r"((?:[-._XxOo][/|,;\s]*){81})([XxOo]?)\s*([1-9*]?)")


class Columns:
    """The columns of one table, which turn each of its rows into the text of a position.

    `choices` are the columns of the board. If there are several, they must agree in every row.
    """

    def __init__(self, names: Row, choices: list[Choice], sides: list[int] | None = None) -> None:
        self.names = names
        self.board = choices[0]
        self._choices = choices
        used = {column for choice in choices for column in choice}
        roles = {c: role_of(name) for c, name in enumerate(names) if c not in used}

        def with_role(wanted: str | None) -> list[int]:
            return [column for column, role in roles.items() if role == wanted]

        self._sides = with_role("side") if sides is None else sides
        self._unknown = with_role(None) if sides is None else []
        self._order = with_role("order")
        self._rules = with_role("rules")

    def position(self, row: Row) -> str:
        """Return the row's position as text. Raises InvalidPositionError if it is in doubt."""
        self.check(row)
        board = _board_text(row, self.board)
        side = self._side_to_move(row)
        if ultimate := _ULTIMATE.fullmatch(board.strip()):
            cells, own_side, target = ultimate.groups()
            if side and own_side.upper() not in ("", side):
                raise InvalidPositionError.because("reading.two_sides")
            return f"{cells} {side or own_side} {target}"
        board, order = _without_order(board)
        if side:
            board += f"\n{side} to move"
        for column in self._order:
            if re.search(r"(?i)[a-c][1-3]", row[column]):  # and not the number of the row
                order = " " + ",".join(re.findall(r"\w+", row[column]))
        return board + order

    def rules(self, row: Row) -> str:
        """Return the name of the rule set that the row gives, or "" if it gives none."""
        return plain_name(row[self._rules[0]]).replace(" ", "-") if self._rules else ""

    def check(self, row: Row) -> None:
        """Raise InvalidPositionError if the row's columns give two boards, or two sides to move."""
        if len(self._choices) > 1 and len({_cells(row, choice) for choice in self._choices}) > 1:
            raise _refusal("reading.two_boards", self.names, *self._choices)
        if len({side_of(row[column]) for column in self._sides} - {None}) > 1:
            raise _refusal("reading.two_turns", self.names, self._sides)

    def _side_to_move(self, row: Row) -> str | None:
        for column in self._sides:
            if side := side_of(row[column]):
                return side
        for column in self._sides:
            if row[column].strip():
                raise self._wrong_field("reading.not_a_turn", row, column)
        for column in self._unknown:
            if _may_give_the_side(self.names[column], row[column]):
                raise self._wrong_field("reading.column", row, column)
        # A piece right after the board, in a column with no name, is the side, as on a plain line.
        after = max(self.board) + 1
        if after < len(row) and is_piece(row[after]) and not "".join(self.names[after : after + 1]):
            return side_of(row[after])
        return None

    def _wrong_field(self, key: str, row: Row, column: int) -> InvalidPositionError:
        name, value = quoted(self.names[column]), quoted(row[column].strip())
        return InvalidPositionError.because(key, name=name, value=value)


def choose_columns(names: Row, sample: list[Row], wanted: Row | None) -> Columns | None:
    """Find the board's columns from their names and the table's first rows, or return None.

    `wanted` are the names given with `--columns`. Raises InvalidPositionError if it is in doubt.
    """
    if wanted:
        columns = _wanted_columns(names, sample, wanted)
    else:
        if choices := named_choices(names):
            if len(choices) > 1:
                choices = [choice for choice in choices if _fits(sample, choice)] or choices
        elif not (choices := _choices_by_value(names, sample)):
            return None
        columns = Columns(names, choices)
    for row in sample:
        columns.check(row)
    return columns


def no_board_among(names: Row) -> InvalidPositionError:
    """Return the error for a table or an object in which no columns can be a board."""
    return _refusal("reading.no_columns", names, range(len(names)))


def find_name(names: Row, wanted: str) -> list[int]:
    """Return the columns that have this name. Letter case counts only if it tells two apart."""
    wanted = wanted.strip()
    exact = [column for column, name in enumerate(names) if name == wanted]
    return exact or [column for column, name in enumerate(names) if name.lower() == wanted.lower()]


def _wanted_columns(names: Row, sample: list[Row], wanted: Row) -> Columns:
    columns: list[int] = []
    for name in wanted:
        if len(found := find_name(names, name)) != 1:
            raise InvalidPositionError.because("reading.no_such_column", name=quoted(name))
        columns += found
    if len(columns) in (2, 4, 10):
        return Columns(names, [tuple(columns[:-1])], sides=columns[-1:])
    # A column such as `turn` still gives the side to move, unless it holds something else.
    sides = [
        column
        for column, name in enumerate(names)
        if column not in columns and role_of(name) == "side"
        if all(side_of(row[column]) or not row[column].strip() for row in sample)
    ]
    return Columns(names, [tuple(columns)], sides)


def plain_name(name: str) -> str:
    """Return a name as lower-case words with no accents, so that "topLeft" is "top left"."""
    unaccented = re.sub("[\u0300-\u036f\ufffd]", "", unicodedata.normalize("NFD", name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def role_of(name: str) -> str | None:
    """Return what a column beside the board is for, such as "side", or None if it is unknown."""
    plain = plain_name(name)
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, plain)), None)


def named_choices(names: Row) -> list[Choice]:
    """Return each set of columns that its names place on the board."""
    plain = [plain_name(name) for name in names]
    cells = [column + row for row in "123" for column in "abc"]
    places = [_place_pattern(row, column) for row in range(3) for column in range(3)]
    rows = [rf"(row |fila )?({row})( row)?" for row in _ROWS]
    numbered_rows = [rf"(r|row|line|f|fila|li?nea) ?{digit}" for digit in range(4)]
    choices = [*_matching(plain, cells), *_matching(plain, places), *_runs(plain)]
    if not choices:  # `top`, `center` and `bottom` are also three of the nine places
        for patterns in (rows, numbered_rows[:3], numbered_rows[1:]):
            choices += _matching(plain, patterns)
    choices += [(column,) for column, name in enumerate(plain) if re.fullmatch(_WHOLE_BOARD, name)]
    return list(dict.fromkeys(choices))


def _place_pattern(row: int, column: int) -> str:
    """Return the pattern of a cell's names, such as "top middle square", "center top" or "top"."""
    forms = [rf"({_ROWS[row]}) ?({_COLUMNS[column]})", rf"({_COLUMNS[column]}) ({_ROWS[row]})"]
    in_two_words = rf"({'|'.join(forms)})( \w+)?"
    if 1 not in (row, column):
        return in_two_words
    one_word = _ROWS[row] if column == 1 else _COLUMNS[column]
    return rf"{in_two_words}|({one_word})( square| cell)?"


def _matching(names: Row, patterns: Iterable[str]) -> list[Choice]:
    """Return a column for each pattern, if each has one. A repeated name gives two choices."""
    found = []
    for pattern in patterns:
        found.append([column for column, name in enumerate(names) if re.fullmatch(pattern, name)])
        if not found[-1]:
            return []
    return [tuple(columns[0] for columns in found), tuple(columns[-1] for columns in found)]


def _runs(names: Row) -> Iterator[Choice]:
    """Yield each nine columns that are numbered or lettered in a run, like `V1`, `A` or `x0y0`."""
    # The columns are grouped by what their names share: `cell 4` has the stem `cell #`.
    families: dict[str, list[tuple[tuple[int, ...], int]]] = defaultdict(list)
    for column, name in enumerate(names):
        in_digits = " ".join(_NUMBER_WORDS.get(word, word) for word in name.split())
        if numbers := re.findall(r"[0-9]{1,4}", in_digits):
            stem = re.sub(r"[0-9]{1,4}", "#", in_digits)
            families[stem].append((tuple(map(int, numbers)), column))
        elif re.search(r"\b[a-z]\Z", name):
            families[name[:-1] + "@"].append(((ord(name[-1]),), column))
        if re.fullmatch(r"\D*[0-3]{2}", name):  # `c12` may be the row 1 and the column 2
            families[name[:-2] + "##"].append(((int(name[-2]), int(name[-1])), column))

    for stem, members in families.items():
        if stem.startswith("unnamed"):
            continue  # pandas makes these names up
        if (
            stem == "#"
            and members != sorted(members)
            and all(names[c].isdigit() for _, c in members)
        ):
            continue  # `7,8,9,4,5,6,1,2,3` may be a keypad, and not an order
        if re.search(r"\b(x|c|col\w*) ?# ?(y|r|row|f|fila) ?#", stem):
            members = [(numbers[::-1], column) for numbers, column in members]  # the row first
        yield from _runs_in_a_family(members)


def _runs_in_a_family(members: list[tuple[tuple[int, ...], int]]) -> Iterator[Choice]:
    first_columns, last_columns = dict(reversed(members)), dict(members)
    for start in sorted(first_columns):
        runs = [[(*start[:-1], start[-1] + step) for step in range(9)]]
        if len(start) == 2:
            runs.append(list(product(*(range(number, number + 3) for number in start))))
        for run in runs:
            if all(numbers in first_columns for numbers in run):
                yield tuple(first_columns[numbers] for numbers in run)
                yield tuple(last_columns[numbers] for numbers in run)  # if a name stands twice


def _choices_by_value(names: Row, sample: list[Row]) -> list[Choice]:
    """Return the columns whose values can be a board, where no name says which they are."""
    unknown = [column for column, name in enumerate(names) if not role_of(name)]
    whole_boards: list[Choice] = [
        (column,)
        for column in range(len(names))
        if not role_of(names[column])
        or not any(row[column].strip().isdigit() for row in sample)  # an id
        if _fits(sample, (column,))
    ]
    triples = [tuple(unknown[start : start + 3]) for start in range(len(unknown) - 2)]
    in_parts = [triple for triple in triples if _fits(sample, triple)]

    cells = tuple(column for column in unknown if _may_hold_cells(sample, column))
    if len(cells) > 9 or (len(cells) == 9 and cells[-1] - cells[0] > 8):
        if not whole_boards or any(_fits(sample, cells[n : n + 9]) for n in range(len(cells) - 8)):
            raise _refusal("reading.two_boards", names, cells)
    elif len(cells) == 9 and (_fits(sample, cells) or not whole_boards):
        in_parts.append(cells)

    for choice in in_parts:
        if any(re.search(_LIKE_A_PLACE, plain_name(names[column])) for column in choice):
            raise _refusal("reading.places", names, choice)
    return whole_boards + in_parts


def _may_hold_cells(sample: list[Row], column: int) -> bool:
    """Say whether at least half of what is written in the column could be cells."""
    written = [row[column] for row in sample if row[column].strip()]
    return bool(sample) and 2 * sum(map(_may_be_a_cell, written)) >= len(written)


def _may_be_a_cell(field: str) -> bool:
    """Count any one character as a cell, so that a slip of the hand cannot rule out its column."""
    return is_cell(field) or len(field.strip()) == 1


def _fits(sample: list[Row], choice: Choice) -> bool:
    """Say whether these columns hold a board, or nine cells with a slip, in some row."""
    for row in sample:
        fields = [row[column] for column in choice]
        has_a_slip = all(map(_may_be_a_cell, fields)) and not all(map(is_cell, fields))
        if len(fields) == 9 and has_a_slip:
            return True
        if "".join(fields).strip() and is_position(_board_text(row, choice)):
            return True
    return False


def is_position(text: str) -> bool:
    """Say whether the text has the shape of a position, under any of the rule sets."""
    return is_ultimate(text) or isinstance(_cells([text], (0,)), bytes)


def is_ultimate(text: str) -> bool:
    """Say whether the text has the 81 cells of an Ultimate position."""
    return bool(_ULTIMATE.fullmatch(text.strip()))


def _cells(row: Row, choice: Choice) -> bytes | str:
    """Return the cells of the board in these columns, or their text if it is no 3×3 board."""
    text = _board_text(row, choice)
    try:
        return read_board(_without_order(text)[0])[0]
    except InvalidPositionError:
        return text


def _board_text(row: Row, choice: Choice) -> str:
    fields = [row[column] for column in choice]
    return fields[0] if len(fields) == 1 else json.dumps(fields)


def _without_order(text: str) -> tuple[str, str]:
    """Split a position into its board and the order of its pieces, which is usually ""."""
    order = _ORDER.search(text)
    return (text[: order.start()], order[0]) if order else (text, "")


def _may_give_the_side(name: str, value: str) -> bool:
    """Say whether a field in a column of unknown use could be the side to move."""
    if is_piece(value):
        return True
    if not (side_of(value) or value.strip().lower() in ("true", "false")):
        return False
    plain = plain_name(name)
    return bool(re.search(_ABOUT_THE_SIDE, plain)) and not re.search(_ABOUT_A_COUNT, plain)


def _refusal(key: str, names: Row, *groups: Iterable[int]) -> InvalidPositionError:
    """Return the error `key`, which lists the names of all the columns in `groups`."""
    columns = sorted({column for group in groups for column in group})
    listed = ", ".join(quoted(names[column]) for column in columns[:20])
    return InvalidPositionError.because(key, names=listed + (", ..." if columns[20:] else ""))
