"""`tateti analyse`: answers each position given, and each board in a file or on standard input.

What `tateti analyse` says about one position: exact values, or an estimate.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator

from tateti.analysis import analyse
from tateti.errors import InvalidPositionError, quoted
from tateti.game.game import TWO_PLAYERS, Game, SavedGame
from tateti.game.settings import Settings
from tateti.learn.phrases import ending_text, state_text, value_text
from tateti.players.estimates import estimate
from tateti.players.ratings import RatedMove
from tateti.position import Position, rules_of, state_of
from tateti.reading.files import read_boards
from tateti.reading.lines import input_lines, is_text, read_lines
from tateti.rules import RULE_SETS
from tateti.rules.notation import CELLS, grid
from tateti.rules.results import best_moves
from tateti.terminal.board_text import LETTERS, BoardText
from tateti.terminal.options import AnalyseOptions, UsageError, position_argument
from tateti.terminal.output import print_error
from tateti.text.language import Translator

# ---- `tateti analyse`: answers each position given, and each board in a file or on standar


STANDARD_INPUT = "-"
# An extension, or one word, in letters that no cell is written with.
_LIKE_A_FILE_NAME = r"(?i)\.\w?[ac-np-wyz]{2}\w*\Z|\.txt\Z|\A[\w/\\]*[ac-np-wyz]{3}\w*\Z"


def analyse_all(options: AnalyseOptions, translate: Translator) -> int:
    """Returns the exit status: 1 if any line or file was bad."""
    analyser = _Analyser(options, translate)
    # Every argument is checked before the first is answered.
    for source in [analyser.source(text) for text in options.operands or [STANDARD_INPUT]]:
        if isinstance(source, Position):
            analyser.answer(source)
        elif source == STANDARD_INPUT:
            analyser.answer_lines(input_lines())
        else:
            analyser.answer_file(source)
    return int(analyser.failed)


def read_positions(
    lines: Iterable[str | None], rules: str, at_once: bool
) -> Iterator[tuple[int, Position | InvalidPositionError]]:
    """Yield each board's first line number, with its position or the reason why it is none."""
    for number, board in read_boards(lines, at_once):
        try:
            yield number, Position(board, rules=rules) if isinstance(board, str) else board
        except InvalidPositionError as error:
            yield number, error


class _Analyser:
    def __init__(self, options: AnalyseOptions, translate: Translator) -> None:
        self._rules = options.rules
        self._as_json, self._seconds, self._translate = (
            options.json,
            options.seconds,
            translate,
        )
        self.failed = False
        if self._seconds and RULE_SETS[self._rules].solved:
            raise UsageError.because("usage.needs_estimates", rules=self._rules)

    def source(self, text: str) -> Position | str:
        """A position, or else a file's name."""
        try:
            return position_argument(text, self._rules, self._translate)
        except UsageError:
            if text == STANDARD_INPUT or (os.path.exists(text) and not os.path.isdir(text)):
                return text
            if re.search(_LIKE_A_FILE_NAME, text) or os.path.isdir(text):
                raise UsageError.because("usage.no_file", text=quoted(text, limit=200)) from None
            raise

    def answer(self, position: Position) -> None:
        if self._as_json:
            text = for_programs(position, self._seconds)
        else:
            text = for_people(position, self._seconds, self._translate)
        print(text, flush=True)  # so that a program can write a line and wait for its answer

    def answer_file(self, name: str) -> None:
        file_name = quoted(name, limit=200)
        try:
            file = open(name, "rb")  # noqa: SIM115 (an error in printing is not the file's)
        except OSError as error:
            return self._fail(
                self._translate("usage.cannot_read", file=file_name, cause=error.strerror)
            )
        with file:
            if not is_text(file.peek()):
                return self._fail(self._translate("usage.not_text", file=file_name))
            return self.answer_lines(read_lines(file), name)

    def answer_lines(self, lines: Iterable[str | None], file: str | None = None) -> None:
        at_once = self._as_json and not file
        for number, board in read_positions(lines, self._rules, at_once):
            if isinstance(board, Position):
                self.answer(board)
            else:
                self._refuse(board, number, file)

    def _refuse(self, error: InvalidPositionError, number: int, file: str | None) -> None:
        key = "reading.file_line" if file else "reading.line"
        self._fail(
            self._translate(key, file=file, number=number, cause=error.explain(self._translate))
        )
        if self._as_json:
            place = {"file": file, "line": number} if file else {"line": number}
            print(json.dumps({**place, "error": str(error)}), flush=True)

    def _fail(self, message: str) -> None:
        self.failed = True
        print_error(message)


# ---- What `tateti analyse` says about one position: exact values, or an estimate.


def for_programs(position: Position, seconds: float | None) -> str:
    outcome = position.outcome
    answer: dict[str, object] = {
        "position": str(position),
        "rules": position.rules,
        "outcome": outcome and outcome._asdict(),
    }
    if rules_of(position).solved:
        values = analyse(position)
        moves = {move: value._asdict() for move, value in values.items()}
        answer |= {"best": best_moves(values), "moves": moves}
    elif outcome:
        answer |= {"best": [], "estimate": None}
    else:
        found = estimate(position, seconds=seconds)._asdict()
        answer |= {"best": [found.pop("move")], "estimate": found}
    return json.dumps(answer)


def for_people(position: Position, seconds: float | None, translate: Translator) -> str:
    game, solved = Game(SavedGame(TWO_PLAYERS, "perfect", position)), rules_of(position).solved
    rules_name, state = (
        translate(f"rules.{position.rules}"),
        state_text(translate, Settings(), game),
    )
    lines = [
        f"{position} ({rules_name}): {state}",
        *(_values(position, translate) if solved else _estimate(position, seconds, translate)),
    ]
    if ending := ending_text(translate, Settings(), game):
        lines.append(ending)
    return "\n".join(lines) + "\n"


def _values(position: Position, translate: Translator) -> list[str]:
    values = analyse(position)
    labels = {move: value_text(translate, value) for move, value in values.items()}
    lines = [
        grid([position[cell] or labels.get(cell, ".") for cell in CELLS]),
        *(f"{move}: {label}" for move, label in labels.items() if move not in CELLS),
        *_remark(position, translate),
    ]
    if best := best_moves(values):
        lines.append(translate("text.best", moves=", ".join(best), value=labels[best[0]]))
    return lines


def _estimate(position: Position, seconds: float | None, translate: Translator) -> list[str]:
    board = BoardText(translate, LETTERS, str)
    lines = [board.drawn(position), *board.closed_boards(position), *_remark(position, translate)]
    if not position.outcome:
        found = estimate(position, seconds=seconds)
        worth = RatedMove(*found, line=()).describe(translate)
        key = "text.best" if found.proven else "text.looks_best"
        lines.append(translate(key, moves=found.move, value=worth))
        lines.append(
            translate("text.searched", depth=found.depth, nodes=translate.number(found.nodes))
        )
    return lines


def _remark(position: Position, translate: Translator) -> list[str]:
    remark = rules_of(position).remark(state_of(position))
    return [remark.explain(translate)] if remark else []
