"""A board on several lines: which lines are its rows, and which only its rules and coordinates."""

import re
from collections.abc import Iterator
from itertools import groupby

from tateti.reading.marks import Marks, is_piece
from tateti.reading.rows import in_rows, with_side

_COORDINATES = ("abc", "123", "012")
_LABELLED_ROW = r"[\s|]*(?P<label>\w)(?P<rest>(?: *[|,;:]|\s)(?P<cells>.*))"
UNDERLINED_ROW = r"\s*\|?(_[XxOo_]_\|){2}_[XxOo_]_\|?\s*"


def is_rule(line: str) -> bool:
    """Three single dashes are left out, since they may be a row of blanks."""
    if not re.fullmatch(r"[-_=+|:─-╿\s]+", line):
        return False
    strokes = len(re.findall("[-_]", line))
    return bool(strokes > 3 or (strokes and "+" in line) or re.search("[=─-╿]", line))


def is_blank_row(line: str) -> bool:
    """Nothing but white space, and yet as wide as a row."""
    return bool(re.fullmatch(r" {3}| {5,6}| *\t *\t *", line))


def shows_no_cell(line: str) -> bool:
    return not line.strip("|,;\t \"'")


def coordinates(line: str) -> str | None:
    """Which ones it has, if it could be the line that names the columns."""
    names = re.sub(r"[\s|,;]", "", line.lower())
    if names not in _COORDINATES:
        return None
    is_parted = len(re.findall(r"\w+", line)) == 3
    return names if is_parted or names == "abc" else None


def has_dashed_rules(lines: list[str]) -> bool:
    """`---` and `-|-|-` are rules where they stand between the three rows of each board."""
    between = [line for number, line in enumerate(lines) if number % 5 in (1, 3)]
    dashes = r"[|\s]*([-_][|\s]*){3}"
    return len(lines) % 5 == 0 and all(re.fullmatch(dashes, line) for line in between)


def in_a_drawing(text: str) -> Iterator[Marks]:
    lines = text.split("\n")
    if is_rule(lines[-1][:-2]) and is_piece(lines[-1][-2:]):
        lines[-1:] = [lines[-1][:-2], lines[-1][-1]]
    visible = [line for line in lines if line.strip()]
    with_blank_rows = [line for line in lines if line.strip() or is_blank_row(line)]
    for kept in [visible] if visible == with_blank_rows else [visible, with_blank_rows]:
        for rows in _rows(kept):
            yield from in_rows(rows)
        if kept and is_piece(side := kept[-1].rstrip(",;")):
            for rows in _rows(kept[:-1]):
                yield from with_side(in_rows(rows), [side])


def _rows(lines: list[str]) -> Iterator[list[str]]:
    """The three rows, without any coordinates."""
    if len(lines) >= 3 and all(re.fullmatch(UNDERLINED_ROW, line) for line in lines[-3:-1]):
        lines = [line for line in lines[:-3] if not is_rule(line)] + [
            line.replace("_", " ") for line in lines[-3:]
        ]
    unruled = [line for line in lines if not is_rule(line)]
    if len(unruled) > 3 and coordinates(unruled[0]):
        lines = lines[lines.index(unruled[0]) + 1 :]
    rows = lines[::2] if has_dashed_rules(lines) else _one_row_a_band(lines)
    if len(rows) == 3:
        yield rows
        labelled = [found for row in rows if (found := re.fullmatch(_LABELLED_ROW, row))]
        if "".join(row["label"].lower() for row in labelled) in _COORDINATES:
            has_borders = all(row["rest"].count("|") == 4 for row in labelled)
            yield [row["rest"] if has_borders else row["cells"] for row in labelled]


def _one_row_a_band(lines: list[str]) -> list[str]:
    """Between two rules, lines with no cell only make the board taller."""
    bands = [list(band) for ruled, band in groupby(lines, is_rule) if not ruled]
    if [len(band) for band in bands] == [1, 3] and shows_no_cell(bands[0][0]):
        return bands[1]  # a Markdown table must have a header, if only an empty one
    if len(bands) == 3:
        bands = [[line for line in band if not shows_no_cell(line)] or band[:1] for band in bands]
    return [line for band in bands for line in band]
