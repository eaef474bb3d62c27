"""Ways of writing a board. Each takes its nine marks, from "X", "O" and ".", and gives text."""

import json

from tateti import Position
from tateti.reading.files import read_file, read_stream
from tateti.reading.found import Request, position_of

SEPARATORS = (",", ", ", ";", "\t", "|", " | ")
BLANKS = (".", "", " ", "-", "b", "E", "None", "null", "EMPTY", "⬜")
HANDOUT = {".": 0, "X": 1, "O": 2}
SIGNED = {".": 0, "X": 1, "O": -1}


def rows(cells):
    return [list(cells[start : start + 3]) for start in (0, 3, 6)]


def blanked(cells, blank):
    return [blank if cell == "." else cell for cell in cells]


def numbered(cells, first=1):
    return [str(number) if cell == "." else cell for number, cell in enumerate(cells, first)]


def coded(cells, code):
    return [code[cell] for cell in cells]


def in_rows(cells, within, between, left="", right=""):
    return between.join(left + within.join(map(str, row)) + right for row in rows(cells))


def framed(cells, top, rule, bottom, bar):
    body = in_rows(blanked(cells, " "), f" {bar} ", f"\n{rule}\n", f"{bar} ", f" {bar}")
    return f"{top}\n{body}\n{bottom}"


def labelled(cells, header, within, labels="123", right=""):
    lines = [
        within.join([label, *row]) + right for label, row in zip(labels, rows(cells), strict=True)
    ]
    return "\n".join([header, *lines])


def open_box(cells):
    return "\n".join(["---------", in_rows(cells, " ", "\n", "| ", " |"), "---------"])


def tall(cells):
    space, floor = "     |     |     ", "_____|_____|_____"
    body = in_rows(blanked(cells, " "), "  |  ", f"\n{floor}\n{space}\n", "  ", "  ")
    return f"{space}\n{body}\n{space}"


def underlined(cells):
    *upper, lowest = in_rows(blanked(cells, " "), " | ", "\n", " ", " ").split("\n")
    return "\n".join([*(row.replace(" ", "_") for row in upper), lowest])


def markdown(cells, header):
    lines = header + in_rows(blanked(cells, " "), " | ", "\n", "| ", " |").split("\n")
    return "\n".join([lines[0], "|:-:|---|---|", *lines[1:]])


def trimmed(text, trim=str.rstrip):
    return "\n".join(map(trim, text.split("\n")))


def trimmings(text):
    """Return what is left of a drawing when its lines, or the whole text, lose their spaces."""
    return {trimmed(text), trimmed(text, str.strip), text.strip()} - {text}


def _flat(separator, blank):
    return lambda cells: separator.join(blanked(cells, blank))


def _rows(within, between, blank):
    return lambda cells: in_rows(blanked(cells, blank), within, between)


def _ruled(within, rule, blank=" ", pad=""):
    return lambda cells: in_rows(blanked(cells, blank), within, f"\n{rule}\n", pad, pad)


# These are always read.
ONE_LINE = {
    **{f"flat {s!r} {b!r}": _flat(s, b) for s in SEPARATORS for b in BLANKS},
    **{f"rows {s!r} {b!r}": _rows(s, "/", b) for s in SEPARATORS for b in BLANKS[:3]},
    **{f"words {b!r}": _flat(" ", b) for b in BLANKS if b.strip()},
    "quoted spaces": lambda cells: f'"{in_rows(blanked(cells, " "), "", "/")}"',
    "matlab": lambda cells: in_rows(coded(cells, HANDOUT), " ", "; "),
    "emoji": lambda cells: "".join(coded(cells, {".": "⬜\ufe0f", "X": "❌", "O": "⭕"})),
    "numbered": lambda cells: "".join(numbered(cells)),
    "digits": lambda cells: "".join(map(str, coded(cells, HANDOUT))),
    "digit rows": lambda cells: in_rows(coded(cells, HANDOUT), "", " "),
    "signed": lambda cells: ",".join(map(str, coded(cells, SIGNED))),
    "csv": lambda cells: ",".join(f'"{cell}"' for cell in blanked(cells, "")),
    "csv rows": lambda cells: in_rows(blanked(cells, " "), "", ",", '"', '"'),
    "quoted": lambda cells: f'"{in_rows(cells, "", "/")}"',
    "json": lambda cells: json.dumps(rows(blanked(cells, None))),
    "json rows": lambda cells: json.dumps(["".join(row) for row in rows(blanked(cells, " "))]),
    "python": lambda cells: repr(rows(blanked(cells, " "))),
    "tuple": lambda cells: repr(tuple(coded(cells, SIGNED))),
    "bare list": lambda cells: f"[{','.join(blanked(cells, ''))}]",
    "c": lambda cells: (
        f"int board[3][3] = {{{in_rows(coded(cells, HANDOUT), ',', ',', '{', '}')}}};"
    ),
    "bordered": lambda cells: f"|{'|'.join(blanked(cells, ' '))}|",
}
DRAWN = {
    **{f"lines {s!r} {b!r}": _rows(s, "\n", b) for s in SEPARATORS for b in BLANKS[:4]},
    "lines": _rows("", "\r\n", "."),
    "dashes": _ruled(" | ", "---------"),
    "crosses": _ruled(" | ", "---+---+---", pad=" "),
    "trimmed": lambda cells: trimmed(_ruled(" | ", "---|---|---", pad=" ")(cells)),
    "tight": _ruled("|", "-+-+-"),
    "tight dashes": _ruled("|", "-|-|-"),
    "numbered lines": lambda cells: in_rows(numbered(cells), " | ", "\n--+---+--\n"),
    "frame": lambda cells: framed(cells, *["+---+---+---+"] * 3, "|"),
    "box": lambda cells: framed(cells, "┌───┬───┬───┐", "├───┼───┼───┤", "└───┴───┴───┘", "│"),
    "open box": open_box,
    "tall": tall,
    "markdown": lambda cells: markdown(cells, []),
    "markdown, empty header": lambda cells: markdown(cells, ["|   |   |   |"]),
    "markdown, header": lambda cells: markdown(cells, ["| a | b | c |"]),
    "our own": lambda cells: labelled(cells, "   a  b  c", "  "),
    "coordinates": lambda cells: labelled(blanked(cells, " "), "    1   2   3", " | ", "ABC", " |"),
    "pandas": lambda cells: labelled([*map(str, coded(cells, HANDOUT))], ",0,1,2", ",", "012"),
    "cell brackets": lambda cells: in_rows(blanked(cells, " "), "][", "\n", "[", "]"),
    "row lists": lambda cells: "\n".join(map(repr, rows(blanked(cells, "")))),
    "numpy": lambda cells: f"[{in_rows(coded(cells, SIGNED), '. ', chr(10), '[', '.]')}]",
    "numpy repr": lambda cells: f"array({rows(blanked(cells, ' '))}, dtype='<U1')".replace(
        "], [", "],\n       ["
    ),
    "json, indented": lambda cells: json.dumps(rows(coded(cells, HANDOUT)), indent=2),
}

# In these the cells cannot always be counted, so a board may be refused, but never changed.
DOUBTFUL = {
    "spaces": _rows("", "/", " "),
    "spaces apart": _rows("", " / ", " "),
    "box of spaces": lambda cells: open_box(blanked(cells, " ")),
    "underlined": underlined,
    "nine characters": _flat("", " "),
    "rows and spaces": _rows("", " ", " "),
    "rows and bars": _rows("", "|", " "),
    "rows and commas": _rows("", ",", " "),
    "spaced rows": _rows(" ", "/", " "),
    "spaced lines": _rows(" ", "\n", " "),
    "lines of spaces": _rows("", "\n", " "),
    "printf": lambda cells: in_rows(blanked(cells, " "), " ", "\n", right=" "),
    "padded lines": lambda cells: in_rows(blanked(cells, " "), "  ", "\n", " ", " "),
    "indented lines": lambda cells: in_rows(blanked(cells, " "), "", "\n", "  "),
    "numbered from 0": lambda cells: ",".join(numbered(cells, 0)),
    "closing comma": lambda cells: ",".join(blanked(cells, "")) + ",",
    "closing commas": lambda cells: in_rows(blanked(cells, ""), ",", "\n", right=","),
    "margin": lambda cells: in_rows(blanked(cells, ""), ",", "\n", left=","),
    "trimmed row": lambda cells: "\t".join(blanked(cells, "")).strip(),
}


def with_side(name, text, side):
    """Yield the text with the side to move added, in each way that suits the form."""
    if not name.startswith(("trimmed", "tall")):  # there the side would stand in the last cell
        yield f"{text} {side}"
    yield f"{text}\n{side} to move"
    for separator in SEPARATORS:
        if name.startswith(f"flat {separator!r}"):
            yield f"{text}{separator}{side}"
    if "\n" in text:
        yield f"{text}\n{side}"


def read(text, live=False, **request):
    """Read the text as a file, or as a pipe. Return each position, or an error's line and cause."""
    text, request = text.replace("\r", ""), Request(**request)
    readings = read_stream(text.split("\n"), request) if live else read_file(text, request)
    judged = [(line, position_of(board, request.rules)) for line, board, _ in readings]
    return [str(one) if isinstance(one, Position) else f"{line}: {one}" for line, one in judged]
