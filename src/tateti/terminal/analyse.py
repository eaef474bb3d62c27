"""`tateti analyse`: gives the value of each move, for positions and for files of boards."""

import json
import os
import re
from collections.abc import Iterator

from tateti.analysis import analyse
from tateti.command_line.options import AnalyseOptions, position_argument
from tateti.command_line.output import print_error, print_result
from tateti.errors import InvalidPositionError, UsageError, quoted
from tateti.game.game import TWO_PLAYERS, Game, SavedGame
from tateti.game.settings import Settings
from tateti.learn.phrases import ending_text, state_text
from tateti.players.estimates import estimate
from tateti.players.ratings import RatedMove
from tateti.position import Position, remark, rules_of
from tateti.reading.columns import COLUMN_COUNTS, is_ultimate
from tateti.reading.drawings import Found
from tateti.reading.files import read_boards
from tateti.reading.lines import STANDARD_INPUT, UnreadableFileError, open_lines
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.rules.notation import CELLS, grid
from tateti.rules.results import best_moves
from tateti.terminal.board_text import LETTERS, BoardText
from tateti.text.language import Translator

# An extension, or one word, in letters that no cell is written with.
_LIKE_A_FILE_NAME = r"(?i)\.\w?[ac-np-wyz]{2}\w*\Z|\.txt\Z|\A[\w/\\]*[ac-np-wyz]{3}\w*\Z"


def analyse_all(options: AnalyseOptions, translate: Translator) -> int:
    """Answer every position and file. Return the exit status: 1 if any line or file was bad."""
    _check_options(options)
    # Every argument is checked before the first is answered.
    texts = options.operands or [STANDARD_INPUT]
    operands = [_position_or_file(text, options.rules, translate) for text in texts]
    analyser = _Analyser(options, translate)
    for operand in operands:
        if isinstance(operand, Position):
            analyser.answer(operand)
        else:
            analyser.answer_file(operand)
    return int(analyser.failed)


def _check_options(options: AnalyseOptions) -> None:
    if options.seconds and RULE_SETS[options.rules].solved:
        raise UsageError.because("usage.needs_estimates", rules=options.rules)
    names = options.columns and options.columns.split(",")
    if names and (len(names) not in COLUMN_COUNTS or len(set(names)) < len(names)):
        raise UsageError.because("reading.column_count")


def _position_or_file(text: str, rules: str, translate: Translator) -> Position | str:
    """Return the position that an argument spells, or else the name of its file."""
    try:
        return position_argument(text, rules, translate)
    except UsageError:
        if text == STANDARD_INPUT or (os.path.exists(text) and not os.path.isdir(text)):
            return text
        is_all_cells = re.fullmatch(r"(?i)[-._/xobe]+", text)
        if (re.search(_LIKE_A_FILE_NAME, text) and not is_all_cells) or os.path.isdir(text):
            raise UsageError.because("usage.no_file", text=quoted(text, limit=200)) from None
        raise


def position_of(found: Found, rules: str) -> Position:
    """Return the position of a board found in a file, or raise InvalidPositionError.

    A row that names its own rule set is read under it, unless `rules` asks for another.
    """
    if isinstance(found.board, InvalidPositionError):
        raise found.board
    if found.rules in RULE_SETS and found.rules != rules:
        if rules != DEFAULT_RULES:
            raise InvalidPositionError.because("reading.two_rules", own=found.rules, asked=rules)
        rules = found.rules
    if not RULE_SETS[rules].has_small_boards and is_ultimate(found.board):
        raise InvalidPositionError.because("reading.needs_ultimate")
    return Position(found.board, rules=rules)


class _Analyser:
    """Prints the answers and the errors. `failed` says whether there has been an error."""

    def __init__(self, options: AnalyseOptions, translate: Translator) -> None:
        self._options = options
        self._translate = translate
        self.failed = False
        self._has_reader = True

    def answer(self, position: Position) -> None:
        if self._options.json:
            text = for_programs(position, self._options.seconds)
        else:
            text = for_people(position, self._options.seconds, self._translate)
        self._has_reader &= print_result(text)

    def answer_file(self, name: str) -> None:
        """Answer each board of a file, or of standard input if `name` is "-"."""
        file = None if name == STANDARD_INPUT else name
        is_empty = True
        try:
            for found in self._boards_in(name):
                is_empty = False
                try:
                    self.answer(position_of(found, self._options.rules))
                except InvalidPositionError as error:
                    self._refuse(error, found, file)
                if not self._has_reader and not file:  # standard input may never end
                    break
        except UnreadableFileError as error:
            self._fail(error.explain(self._translate))
            return
        if is_empty and file:
            self._fail(self._translate("reading.empty_file", file=quoted(file, limit=200)))
        elif is_empty and not self._options.json:
            # This is no failure, since a filter earlier in the pipe may have let nothing through.
            print_error(self._translate("reading.empty_input"))

    def _boards_in(self, name: str) -> Iterator[Found]:
        live = name == STANDARD_INPUT
        at_once = live and self._options.json
        columns = self._options.columns.split(",") if self._options.columns else None
        return read_boards(open_lines(name), columns=columns, live=live, at_once=at_once)

    def _refuse(self, error: InvalidPositionError, found: Found, file: str | None) -> None:
        """Report a bad board on standard error and, with --json, in its place among the answers."""
        cause = error.explain(self._translate)
        if found.item:
            cause = self._translate("reading.item", number=found.item, cause=cause)
        key = "reading.file_line" if file else "reading.line"
        self._fail(self._translate(key, file=file, number=found.line, cause=cause))
        if self._options.json:
            fields = {"file": file, "line": found.line, "item": found.item, "error": str(error)}
            print_result(json.dumps({name: value for name, value in fields.items() if value}))

    def _fail(self, message: str) -> None:
        self.failed = True
        print_error(message)


def for_programs(position: Position, seconds: float | None) -> str:
    """Return the answer as one line of JSON. `seconds` limits the search for an estimate."""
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
    """Return the answer as text: a heading, the board with its values, and the best moves."""
    game = Game(SavedGame(TWO_PLAYERS, "perfect", position))
    rules_name = translate(f"rules.{position.rules}")
    lines = [f"{position} ({rules_name}): {state_text(translate, Settings(), game)}"]
    if rules_of(position).solved:
        lines += _value_lines(position, translate)
    else:
        lines += _estimate_lines(position, seconds, translate)
    if ending := ending_text(translate, Settings(), game):
        lines.append(ending)
    return "\n".join(lines) + "\n"


def _value_lines(position: Position, translate: Translator) -> list[str]:
    values = analyse(position)
    labels = {
        move: RatedMove.exact(move, value).describe(translate) for move, value in values.items()
    }
    lines = [
        grid([position[cell] or labels.get(cell, ".") for cell in CELLS]),
        *(f"{move}: {label}" for move, label in labels.items() if move not in CELLS),
        *_remark_lines(position, translate),
    ]
    if best := best_moves(values):
        lines.append(translate("text.best", moves=", ".join(best), value=labels[best[0]]))
    return lines


def _estimate_lines(position: Position, seconds: float | None, translate: Translator) -> list[str]:
    board = BoardText(translate, LETTERS, str)
    lines = [
        board.drawn(position),
        *board.closed_boards(position),
        *_remark_lines(position, translate),
    ]
    if not position.outcome:
        found = estimate(position, seconds=seconds)
        worth = RatedMove(*found, line=()).describe(translate)
        key = "text.best" if found.proven else "text.looks_best"
        lines.append(translate(key, moves=found.move, value=worth))
        lines.append(
            translate("text.searched", depth=found.depth, nodes=translate.number(found.nodes))
        )
    return lines


def _remark_lines(position: Position, translate: Translator) -> list[str]:
    sentence = remark(position)
    return [sentence.explain(translate)] if sentence else []
