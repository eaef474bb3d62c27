"""What one line of a file of boards is, judged by its shape alone."""

import re

from tateti.errors import InvalidPositionError
from tateti.rules.reading_cells import is_cell, is_piece
from tateti.rules.reading_drawn import UNDERLINED_ROW, coordinates, is_blank_row, is_rule
from tateti.rules.reading_forms import SIDE_IN_WORDS, read_any
from tateti.rules.reading_lists import CLOSERS, OPENERS

_BETWEEN_MARKS = r"""[\s/|,;"'\[\](){}]+"""


def is_comment(line: str) -> bool:
    """Or the fence around code in Markdown. `#,` begins a header."""
    return bool(re.match(r"""\s*(#(?![,;]\w)|\"\"\"\w*\s*\Z)""", line))


def is_empty(line: str) -> bool:
    """A spreadsheet writes its separators even in an empty row."""
    return not line.strip() or not line.replace('""', "").strip(",;\t")


def is_words(line: str) -> bool:
    """Could it be a title or a header? A mistyped board, even with a word after it, could not."""
    marks = [mark for mark in re.split(_BETWEEN_MARKS, line) if mark]
    words = [mark for mark in marks if _is_word(mark)]
    cells = "".join(mark for mark in marks if mark not in words and _may_be_cells(mark))
    piece_in_a_field = any(map(is_piece, re.split(r"[|,;\t]", line.replace('"', ""))))
    few_cells = len(cells) < 5 or cells in ("123456789", "012345678")
    return bool(words) and few_cells and not piece_in_a_field


def _is_word(mark: str) -> bool:
    """Mostly letters that no cell is written with, or a column's name such as x1."""
    letters = len(re.findall(r"[^\W\d_XxOo]", mark))
    cell_marks = len(re.findall(r"[-._XxOo\d]", mark))
    is_cells = re.fullmatch(r"(?i)[-._xob]+|none|null", mark) and mark.lower() != "box"
    return not is_cells and bool(re.fullmatch(r"[^\W\d]\d\d?", mark) or 2 * letters >= cell_marks)


def _may_be_cells(mark: str) -> bool:
    """Not the numbers of a date, nor the dashes around a title."""
    if mark.isdigit():
        return len(mark) in (1, 3, 9)
    return is_cell(mark) or len(mark) == 9 or bool(re.search("[XxOo]|^[.]+$", mark))


def is_side(line: str) -> bool:
    """`O`, `O to move`, or either with a last field."""
    return bool(re.fullmatch(rf"(?:[XxOo]|\s*{SIDE_IN_WORDS}\.?\s*)(?: [a-c][1-3].*)?", line))


def open_brackets(line: str) -> int:
    return sum(map(line.count, OPENERS)) - sum(map(line.count, CLOSERS))


def is_frame(line: str) -> bool:
    """It belongs around a board's rows, but is none of them."""
    only_brackets = re.fullmatch(r"([\w\s\[\]*:]*=)?\s*[\[({]+\s*|\s*[\])}]+[,;]?\s*", line)
    return bool(only_brackets) or is_rule(line) or coordinates(line) == "abc"


def is_row(line: str) -> bool:
    """Three cells, so that three such lines would be a board."""
    return _is_short(line) and (
        is_blank_row(line) or is_board("\n".join([line] * 3)) or _is_spaced(line)
    )


def _is_spaced(line: str) -> bool:
    return bool(re.fullmatch("[XxOo ] [XxOo ] [XxOo ]", line))


def is_part(line: str) -> bool:
    """Too little for a board, so perhaps a part of one, even a mistyped part."""
    return is_frame(line) or ((open_brackets(line) > 0 or _is_short(line)) and not is_board(line))


def is_board_or_part(line: str) -> bool:
    """`---------` is the empty board, or a rule. Only the lines around it can tell."""
    return is_rule(line) or is_spaced_row(line) or bool(re.fullmatch(UNDERLINED_ROW, line))


def is_spaced_row(line: str) -> bool:
    return bool(re.fullmatch(r" *[XxOo12]( {2,})[XxOo12]\1[XxOo12] *", line))


def is_board(text: str) -> bool:
    """In shape, whether or not the rules allow it."""
    try:
        read_any(text)
    except InvalidPositionError:
        return False
    return True


def _is_short(line: str) -> bool:
    marks = [mark for mark in re.split(_BETWEEN_MARKS, line) if mark]
    cells = sum(1 if is_cell(mark) else len(mark) for mark in marks)
    return cells <= 5 and len(re.findall(r"[|,;\t]", line)) <= 5 and line.count("/") < 2
