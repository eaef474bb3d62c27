"""A board for the terminal: drawn in characters, or told in words."""

import sys
from collections.abc import Callable, Sequence

from tateti.game.symbols import BUILT_IN, SymbolPair
from tateti.position import Position, rules_of, state_of
from tateti.rules.notation import CELLS, grid
from tateti.rules.ultimate import ANYWHERE, DRAWN, board_results, cell_name, target_of
from tateti.text.characters import centred, width_of
from tateti.text.language import Translator

Marks = dict[str, str]  # what stands for each side in a drawn board

LETTERS: Marks = {"X": "X", "O": "O"}
_GLYPHS = dict(zip(BUILT_IN, "XO★♥▲■●◆", strict=True))


def marks_for(symbols: SymbolPair) -> Marks:
    """Plain X and O if this terminal could not tell the players' own apart."""
    marks = {
        letter: letter if symbol.png else _GLYPHS.get(symbol.name, symbol.name)
        for letter, symbol in zip("XO", symbols, strict=True)
    }
    are_distinct = len({".", *marks.values()}) == 3
    return marks if are_distinct and can_print("".join(marks.values())) else LETTERS


def can_print(text: str) -> bool:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "ignore").decode(encoding) == text


class BoardText:
    def __init__(self, translate: Translator, marks: Marks, name: Callable[[str], str]) -> None:
        self._translate, self._marks, self._name = translate, marks, name

    def drawn(self, position: Position) -> str:
        if is_large(position):
            return self._large(position)
        return grid([self._marks.get(position[cell] or "", ".") for cell in CELLS])

    def _large(self, position: Position) -> str:
        """An empty cell has a dot only where the side to move may play."""
        moves, width = position.legal_moves, max(map(width_of, self._marks.values()))

        def label(cell: str) -> str:
            return self._marks.get(position[cell] or "", "." if cell in moves else " ")

        def line(heading: str, labels: list[str], bar: str) -> str:
            thirds = [" ".join(centred(one, width) for one in labels[n : n + 3]) for n in (0, 3, 6)]
            return f"{heading} {bar} {f' {bar} '.join(thirds)} {bar}".rstrip()

        rows = _rows(position)
        rule = "  +" + "+".join(["-" * (3 * width + 4)] * 3) + "+"
        lines = [line(" ", [cell[0] for cell in rows[0]], " "), rule]
        for number, row in enumerate(rows, start=1):
            lines.append(line(str(number), list(map(label, row)), "|"))
            lines += [rule] if number % 3 == 0 else []
        return "\n".join(lines)

    def closed_boards(self, position: Position) -> list[str]:
        """Who has won which of the small boards, which the pieces are slow to show."""
        results = board_results(state_of(position)) if is_large(position) else ()
        lines = []
        for result, player in [(1, "X"), (2, "O"), (DRAWN, "")]:
            if boards := [str(board + 1) for board, got in enumerate(results) if got == result]:
                key = "text.boards_won" if player else "text.boards_drawn"
                details = {"boards": ", ".join(boards), "player": player and self._name(player)}
                lines.append(self._translate.plural(key, len(boards), **details))
        return lines

    def in_words(self, position: Position) -> list[str]:
        """Row by row. A large board begins with what the next move depends on."""
        if not is_large(position):
            return [self._row(position, row) for row in _rows(position)]
        lines, state = [], state_of(position)
        if (board := target_of(state)) != ANYWHERE:
            cells = [cell_name(board, cell) for cell in range(9)]
            lines.append(
                self._translate("text.board", board=board + 1, first=cells[0], last=cells[8])
            )
            lines += [self._row(position, cells[start : start + 3]) for start in (0, 3, 6)]
        names = [
            self._translate("text.open"),
            *map(self._name, "XO"),
            self._translate("text.drawn"),
        ]
        results = [names[result] for result in board_results(state)]
        for start in (0, 3, 6):
            told = ", ".join(results[start : start + 3])
            lines.append(
                self._translate("text.boards", first=start + 1, last=start + 3, results=told)
            )
        rows = [self._row(position, row) for row in _rows(position)]
        return [*lines, self._translate("text.whole_grid"), *rows]

    def _row(self, position: Position, row: Sequence[str]) -> str:
        """A long row names only its pieces."""
        pieces = {cell: self._name(piece) for cell in row if (piece := position[cell])}
        if len(row) > 3:
            cells = [f"{cell} {name}" for cell, name in pieces.items()]
        else:
            cells = [pieces.get(cell, self._translate("text.empty")) for cell in row]
        told = ", ".join(cells) if pieces else self._translate("text.all_empty")
        return self._translate("text.row", number=row[0][1], cells=told)


def is_large(position: Position) -> bool:
    return len(rules_of(position).cells) > len(CELLS)


def _rows(position: Position) -> list[tuple[str, ...]]:
    cells, side = rules_of(position).cells, 9 if is_large(position) else 3
    return [cells[start : start + side] for start in range(0, len(cells), side)]
