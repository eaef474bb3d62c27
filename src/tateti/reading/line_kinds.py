"""What one line of a file of boards is, judged by its shape alone."""

import re

from tateti.errors import InvalidPositionError
from tateti.reading.board import SIDE_IN_WORDS, read_any
from tateti.reading.drawn import UNDERLINED_ROW, coordinates, is_rule
from tateti.reading.lists import CLOSERS, OPENERS
from tateti.reading.marks import is_cell, is_piece


def is_comment(line: str) -> bool:
    """Or the fence around code in Markdown. `#,` begins a header, and `#REF!,` a faulty row."""
    return bool(re.match(r"""\s*(#(?![A-Z/0!?]*[,;\t]\S)|\"\"\"\w*\s*\Z)""", line))


def is_empty(line: str) -> bool:
    """A spreadsheet writes its separators even in an empty row."""
    return not line.strip() or not line.replace('""', "").strip(",;\t")


def is_words(line: str) -> bool:
    """Could it be a title or a header? A mistyped board, even with a word after it, could not."""
    marks = _marks(line)
    if marks == [*"012345678"]:  # what pandas calls columns that have no names
        return True
    words = [mark for mark in marks if _is_word(mark)]
    cells = "".join(mark for mark in marks if mark not in words and _may_be_cells(mark))
    piece_in_a_field = any(map(is_piece, re.split(r"[|,;\t]", line.replace('"', ""))))
    few_cells = len(cells) < 5 or cells in ("123456789", "012345678")
    return bool(words) and few_cells and not piece_in_a_field


def is_title(line: str) -> bool:
    """Words that are no code, and that would lose no side to move if they were passed over."""
    return is_words(line) and not re.search(rf"[=\[{{'\"]|{SIDE_IN_WORDS}", line)


def is_unclear_header(line: str) -> bool:
    """Nine different names that are neither words nor a board, such as `7,8,9,4,5,6,1,2,3`."""
    names = _marks(line)
    are_names = len(names) == len({*names}) >= 9 and not any(map(is_piece, names))
    return are_names and "/" not in line and not is_board(line)


def _is_word(mark: str) -> bool:
    """Mostly letters that no cell is written with, or a column's name such as x1."""
    letters = len(re.findall(r"[^\W\d_XxOo]", mark))
    cell_marks = len(re.findall(r"[-._XxOo\d]", mark))
    is_cells = re.fullmatch(r"(?i)[-._xob]+|none|null|empty", mark) and mark.lower() != "box"
    return not is_cells and bool(
        re.fullmatch(r"[^\W\d]\d\d?|(?i:x\d_?y\d)", mark) or 2 * letters >= cell_marks
    )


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
    """Three cells, or something of which three would be a board."""
    if not _is_short(line):
        return False
    if is_spaced_row(line):
        return True
    if len(marks := _marks(line)) == 3 and all(map(is_cell, marks)):
        return True
    return bool(re.fullmatch("[XxOo12 ]{3}|([XxOo ] ){2}[XxOo ] ?", line)) or is_board(
        "\n".join([line] * 3)
    )


def is_part(line: str) -> bool:
    """Too little for a board, so perhaps a part of one, even a mistyped part."""
    return is_frame(line) or ((open_brackets(line) > 0 or _is_short(line)) and not is_board(line))


def is_board_or_part(line: str) -> bool:
    """`---------` is the empty board, or a rule. Only the lines around it can tell."""
    return is_rule(line) or is_spaced_row(line) or bool(re.fullmatch(UNDERLINED_ROW, line))


def is_spaced_row(line: str) -> bool:
    return bool(re.fullmatch(r" *[XxOo12]( {2,})[XxOo12]\1[XxOo12] *|( [XxOo12 ] ){3}", line))


def is_board(text: str) -> bool:
    """In shape, whether or not the rules allow it."""
    try:
        read_any(text)
    except InvalidPositionError:
        return False
    return True


def _is_short(line: str) -> bool:
    if line.count("/") > 1 or sum(map(line.count, "|,;\t")) > 5:
        return False
    return sum(1 if is_cell(mark) else len(mark) for mark in _marks(line)) <= 5


def _marks(line: str) -> list[str]:
    return re.findall(r"""[^\s/|,;"'\[\](){}]+""", line)
