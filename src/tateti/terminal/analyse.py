"""`tateti analyse`: gives the value of each move, for positions and for files of boards."""

import json
import os
import re
import stat
import sys
from collections.abc import Iterator
from functools import lru_cache

from tateti.analysis import analyse
from tateti.command_line.options import AnalyseOptions, position_argument
from tateti.command_line.output import print_error, print_result
from tateti.errors import InvalidPositionError, UsageError, quoted
from tateti.game.phrases import ending_text, state_text
from tateti.game.seat import PLAIN_SEATS
from tateti.line import Line
from tateti.parsing.marks import Marks, plain_mark
from tateti.players.estimates import estimate
from tateti.players.ratings import RatedMove
from tateti.position import Position, remark, rules_of
from tateti.reading.columns import COLUMN_COUNTS
from tateti.reading.files import read_file, read_stream
from tateti.reading.found import REMEMBERED, Found, Request, board_in, position_of
from tateti.rules import RULE_SETS
from tateti.rules.notation import CELLS, grid
from tateti.rules.results import best_moves
from tateti.terminal.board_text import LETTERS, BoardText
from tateti.text.language import Translator
from tateti.text_files import MAX_BYTES, STANDARD_INPUT, UnreadableFileError, input_lines, read_text

# An extension, or one word, in letters that no cell is written with.
_LIKE_A_FILE_NAME = r"(?i)\.\w?[ac-np-wyz]{2}\w*\Z|\.txt\Z|\A[\w/\\]*[ac-np-wyz]{3}\w*\Z"


def analyse_all(options: AnalyseOptions, translate: Translator) -> int:
    """Answer every position and file. Return the exit status: 1 if any line or file was bad."""
    if options.seconds and RULE_SETS[options.rules].solved:
        raise UsageError.because("usage.needs_estimates", rules=options.rules)
    request = Request(options.rules, _columns(options.columns), _marks(options.marks))
    # Every argument is checked before the first is answered.
    texts = options.operands or [STANDARD_INPUT]
    operands = [_position_or_file(text, request) for text in texts]
    analyser = _Analyser(options, request, translate)
    for operand in operands:
        if isinstance(operand, Position):
            analyser.answer(operand)
        else:
            analyser.answer_file(operand)
    return int(analyser.failed)


def _columns(text: str | None) -> tuple[str | int, ...]:
    """Return the names in `--columns`, with each range such as `1-9` spelt out in numbers."""
    columns: list[str | int] = []
    for name in text.split(",") if text is not None else []:
        if ends := re.fullmatch(r"\s*([0-9]{1,4})-([0-9]{1,4})\s*", name):
            columns += range(int(ends[1]), int(ends[2]) + 1)
        else:
            columns.append(name.strip())
    has_repeats = len({*map(str, columns)}) < len(columns)
    if text is not None and (has_repeats or len(columns) not in COLUMN_COUNTS):
        raise UsageError.because("reading.column_count")
    return tuple(columns)


def _marks(text: str | None) -> Marks:
    """Return the meaning that `--marks` gives. Only the empty cell's mark may be left empty."""
    if text is None:
        return ()
    marks = [plain_mark(mark) for mark in text.split(",")]
    if not len(marks) == len(set(marks)) == 3 or "" in marks[:2]:
        raise UsageError.because("reading.mark_count")
    return tuple(marks)


def _position_or_file(text: str, request: Request) -> Position | str:
    """Return the position that an argument spells, or else the name of its file."""
    try:
        return _position(text, request)
    except UsageError:
        if text == STANDARD_INPUT or (os.path.exists(text) and not os.path.isdir(text)):
            return text
        is_all_cells = re.fullmatch(r"(?i)[-._/xobe]+", text)
        if (re.search(_LIKE_A_FILE_NAME, text) and not is_all_cells) or os.path.isdir(text):
            raise UsageError.because("usage.no_file", text=quoted(text, limit=200)) from None
        raise


def _position(text: str, request: Request) -> Position:
    """Read an argument as a position, in the marks that `--marks` gives. Raises UsageError."""
    if not request.marks:
        return position_argument(text, request.rules)
    position = position_of(board_in(text, request.marks), request.rules)
    if isinstance(position, InvalidPositionError):
        raise UsageError.because("usage.position", text=quoted(text), cause=position)
    return position


def _standard_input_is_a_file() -> bool:
    """Say whether the input comes from `< FILE`, so that all of it is there to be looked at."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
    except (AttributeError, OSError):  # there is none, or it has no file descriptor
        return False


def _lines_of_standard_input() -> Iterator[str]:
    for line in input_lines(limit=MAX_BYTES):
        if line is None or "\0" in line:  # in UTF-16, every other byte of a board is zero
            raise UnreadableFileError.because("reading.input_not_text")
        yield line


class _Analyser:
    """Prints the answers and the errors. `failed` says whether there has been an error."""

    def __init__(self, options: AnalyseOptions, request: Request, translate: Translator) -> None:
        self._options = options
        self._request = request
        self._translate = translate
        self._has_reader = True
        self.failed = False

    def answer(self, position: Position) -> None:
        """Print the position's answer, unless the pipe has been closed."""
        if not self._has_reader:
            return
        if self._options.json:
            text = for_programs(position, self._options.seconds)
        else:
            text = for_people(position, self._options.seconds, self._translate)
        self._has_reader = print_result(text)

    def answer_file(self, name: str) -> None:
        """Answer each board of a file, or of standard input if `name` is "-"."""
        file = None if name == STANDARD_INPUT else name
        is_empty = True
        try:
            for reading in self._readings(name):
                is_empty = False
                position = position_of(reading.board, self._request.rules)
                if isinstance(position, Position):
                    self.answer(position)
                else:
                    self._refuse(position, reading, file)
        except UnreadableFileError as error:
            self._fail(error.explain(self._translate))
            return
        if is_empty and file:
            self._fail(self._translate("reading.empty_file", file=quoted(file, limit=200)))
        elif is_empty and not self._options.json:
            # This is no failure, since a filter earlier in the pipe may have let nothing through.
            print_error(self._translate("reading.empty_input"))

    def _readings(self, name: str) -> Iterator[Found]:
        """Yield a whole file's readings, or those of a pipe while anyone reads our answers."""
        if name != STANDARD_INPUT or _standard_input_is_a_file():
            yield from read_file(read_text(name), self._request)
            return
        request = self._request._replace(is_conversation=self._options.json)
        for reading in read_stream(_lines_of_standard_input(), request):
            yield reading
            if not self._has_reader:  # a pipe may never end
                return

    def _refuse(self, error: InvalidPositionError, where: Found, file: str | None) -> None:
        """Report a bad board on standard error and, with --json, in its place among the answers."""
        cause = error.explain(self._translate)
        if where.item:
            cause = self._translate("reading.item", number=where.item, cause=cause)
        key = "reading.file_line" if file else "reading.line"
        self._fail(self._translate(key, file=file, number=where.line, cause=cause))
        if self._options.json:
            fields = {"file": file, "line": where.line, "item": where.item, "error": str(error)}
            line = json.dumps({name: value for name, value in fields.items() if value})
            self._has_reader &= print_result(line)

    def _fail(self, message: str) -> None:
        self.failed = True
        print_error(message)


@lru_cache(REMEMBERED)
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


@lru_cache(REMEMBERED)
def for_people(position: Position, seconds: float | None, translate: Translator) -> str:
    """Return the answer as text: a heading, the board with its values, and the best moves."""
    line = Line(position)
    rules_name = translate(f"rules.{position.rules}")
    lines = [f"{position} ({rules_name}): {state_text(translate, PLAIN_SEATS, line)}"]
    if rules_of(position).solved:
        lines += _value_lines(position, translate)
    else:
        lines += _estimate_lines(position, seconds, translate)
    if ending := ending_text(translate, PLAIN_SEATS, line):
        lines.append(ending)
    return "\n".join(lines) + "\n"


def _value_lines(position: Position, translate: Translator) -> list[str]:
    """Return the board with each move's value on its cell, and then the best moves."""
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
    """Return Ultimate's board, and then the move that looks best and how far the search went."""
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
        nodes = translate.number(found.nodes)
        lines.append(translate(key, moves=found.move, value=worth))
        lines.append(translate("text.searched", depth=found.depth, nodes=nodes))
    return lines


def _remark_lines(position: Position, translate: Translator) -> list[str]:
    sentence = remark(position)
    return [sentence.explain(translate)] if sentence else []
