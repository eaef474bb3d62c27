"""A board for the terminal: drawn in characters, or told in words for a screen reader."""

import sys
from collections.abc import Callable, Sequence

from tateti.game.symbols import BUILT_IN, SymbolPair
from tateti.position import Position, rules_of, small_board_results, target_board
from tateti.rules.notation import CELLS, grid
from tateti.rules.ultimate import cell_name
from tateti.text.characters import centred, width_of
from tateti.text.language import Translator

Marks = dict[str, str]  # the character that stands for each side in a drawn board

LETTERS: Marks = {"X": "X", "O": "O"}
_CHARACTERS = dict(zip(BUILT_IN, "XO★♥▲■●◆", strict=True))


def marks_for(symbols: SymbolPair) -> Marks:
    """Return the characters for the players' symbols, or X and O if those could be confused."""
    marks = {
        side: side if symbol.png else _CHARACTERS.get(symbol.name, symbol.name)
        for side, symbol in zip("XO", symbols, strict=True)
    }
    are_distinct = len({".", *marks.values()}) == 3  # a dot is an empty cell
    return marks if are_distinct and can_print("".join(marks.values())) else LETTERS


def can_print(text: str) -> bool:
    """Say whether the encoding of standard output has every character of `text`."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "ignore").decode(encoding) == text


class BoardText:
    """Turns positions into text. `name_of` gives what the side "X" or "O" is called."""

    def __init__(self, translate: Translator, marks: Marks, name_of: Callable[[str], str]) -> None:
        self._translate = translate
        self._marks = marks
        self._name_of = name_of

    def drawn(self, position: Position) -> str:
        """Return the board drawn on several lines, with the names of its columns and rows."""
        if rules_of(position).has_small_boards:
            return self._drawn_large(position)
        return grid([self._marks.get(position[cell] or "", ".") for cell in CELLS])

    def _drawn_large(self, position: Position) -> str:
        """Draw Ultimate's board. An empty cell has a dot only where the side to move may play."""
        legal_moves = position.legal_moves
        width = max(width_of(mark) for mark in self._marks.values())

        def label(cell: str) -> str:
            if side := position[cell]:
                return self._marks[side]
            return "." if cell in legal_moves else " "

        def line(heading: str, labels: list[str], bar: str) -> str:
            padded = [centred(label, width) for label in labels]
            thirds = [" ".join(third) for third in _in_rows(padded, 3)]
            return f"{heading} {bar} {f' {bar} '.join(thirds)} {bar}".rstrip()

        rule = "  +" + "+".join(["-" * (3 * width + 4)] * 3) + "+"
        lines = [line(" ", list("abcdefghi"), " "), rule]
        for number, row in enumerate(_in_rows(rules_of(position).cells, 9), start=1):
            lines.append(line(str(number), [label(cell) for cell in row], "|"))
            if number % 3 == 0:
                lines.append(rule)
        return "\n".join(lines)

    def closed_boards(self, position: Position) -> list[str]:
        """Return sentences that list Ultimate's won and drawn boards. Other games have none."""
        if not rules_of(position).has_small_boards:
            return []
        results = small_board_results(position)
        sentences = []
        for result in ("X", "O", "draw"):
            numbers = [str(board + 1) for board in range(9) if results[board] == result]
            if numbers:
                key = "text.boards_drawn" if result == "draw" else "text.boards_won"
                player = "" if result == "draw" else self._name_of(result)
                listed = ", ".join(numbers)
                sentences.append(
                    self._translate.plural(key, len(numbers), boards=listed, player=player)
                )
        return sentences

    def in_words(self, position: Position) -> list[str]:
        """Return sentences that tell the board row by row.

        Ultimate's begin with what the next move depends on: the board to play in, and the results.
        """
        if not rules_of(position).has_small_boards:
            return self._rows_in_words(position, CELLS, width=3)
        return [
            *self._target_in_words(position),
            *self._results_in_words(position),
            self._translate("text.whole_grid"),
            *self._rows_in_words(position, rules_of(position).cells, width=9),
        ]

    def _target_in_words(self, position: Position) -> list[str]:
        board = target_board(position)
        if board is None:
            return []
        cells = [cell_name(board, cell) for cell in range(9)]
        heading = self._translate("text.board", board=board + 1, first=cells[0], last=cells[-1])
        return [heading, *self._rows_in_words(position, cells, width=3)]

    def _results_in_words(self, position: Position) -> list[str]:
        names = {
            None: self._translate("text.open"),
            "X": self._name_of("X"),
            "O": self._name_of("O"),
            "draw": self._translate("text.drawn"),
        }
        results = [names[result] for result in small_board_results(position)]
        return [
            self._translate("text.boards", first=first, last=first + 2, results=", ".join(row))
            for first, row in zip((1, 4, 7), _in_rows(results, 3), strict=True)
        ]

    def _rows_in_words(self, position: Position, cells: Sequence[str], width: int) -> list[str]:
        return [self._row_in_words(position, row) for row in _in_rows(cells, width)]

    def _row_in_words(self, position: Position, row: Sequence[str]) -> str:
        """Tell every cell of a row of three, but only the pieces of a row of nine."""
        pieces = {cell: self._name_of(side) for cell in row if (side := position[cell])}
        if not pieces:
            parts = [self._translate("text.all_empty")]
        elif len(row) > 3:
            parts = [f"{cell} {name}" for cell, name in pieces.items()]
        else:
            parts = [pieces.get(cell, self._translate("text.empty")) for cell in row]
        row_number = row[0][1]
        return self._translate("text.row", number=row_number, cells=", ".join(parts))


def _in_rows(items: Sequence[str], width: int) -> list[Sequence[str]]:
    return [items[start : start + width] for start in range(0, len(items), width)]
