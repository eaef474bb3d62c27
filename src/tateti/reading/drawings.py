"""Finds where each drawn board of a file begins and ends, and reads Ultimate's drawing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice

from tateti.parsing.board import CODE, SIDE_IN_WORDS, WORD, is_rule
from tateti.parsing.marks import PIECES, Marks, in_plain_characters, is_cell, plain_mark
from tateti.reading.found import REMEMBERED, Found, Request, board_in, is_board
from tateti.reading.lines import Line, Lines, is_comment, is_empty, is_words
from tateti.text.language import load_language, shipped_languages

_UNDERLINED_ROW = re.compile(r"\s*_.?_\|_.?_\|_.?_\s*")  # nine marks, but only a third of a board
_LARGE_HEADING = re.compile(r"\s*a b c {3}d e f {3}g h i\s*")
_LARGE_ROW = re.compile(r"\s*([1-9]) \|" + r" (.) (.) (.) \|" * 3 + r"\s*")
_TALLEST, _WIDEST = 20, 200  # lines and characters, in the drawing of one board


@lru_cache(REMEMBERED)
def side_alone(text: str) -> str:
    """Return "X" or "O" if the line gives the side to move and nothing else, or else ""."""
    plain = in_plain_characters(text)
    said = re.fullmatch(SIDE_IN_WORDS, plain.strip(" \t.,;"))
    return PIECES.get((said[1] or said[2] if said else plain).lower(), "")


def side_below(lines: Lines) -> str:
    """Take the next line if it gives the side to move. Return it as the end of a board's text."""
    line = next(lines.take_while(side_alone), None)
    return f"\n{side_alone(line.text)} to move" if line else ""


@lru_cache(REMEMBERED)
def is_drawn_line(text: str, marks: Marks) -> bool:
    """Say whether the line could be a part of a drawn board: a rule, or too few cells for one."""
    if "\n" in text or len(text) > _WIDEST:
        return False
    plain = in_plain_characters(text)
    if is_rule(plain) or _UNDERLINED_ROW.fullmatch(plain):
        return True
    if is_board(text, marks) or is_words(plain) or is_comment(text) or side_alone(text):
        return False
    words = map(plain_mark, re.findall(WORD, re.sub("[\"']", " ", re.sub(CODE, "", plain))))
    cell_count = sum(1 if is_cell(word, marks) else len(word) for word in words)
    return bool(plain.strip(" ")) and cell_count < 6 and len(re.findall(r"[,;|\t/]", plain)) < 6


def drawn_boards(lines: Lines, request: Request) -> Iterator[Found]:
    """Yield the boards that are drawn next, taking their lines and any side to move below."""
    parts = _parts(_next_block(lines, request))
    side = side_below(lines)
    for part in parts:
        texts = [line.text for line in part]
        height = _height_of_each(texts, request.marks)
        if height is None:
            key = "reading.empty_rows" if any(map(is_empty, texts)) else "reading.lines"
            yield part[0].refused(key, first=part[0].number, last=part[-1].number)
            continue
        drawings = _in_groups(texts, height)
        if part is parts[-1]:
            drawings[-1] += side
        for top, drawing in zip(part[::height], drawings, strict=True):
            yield Found(top.number, board_in(drawing, request.marks))


def _next_block(lines: Lines, request: Request) -> list[Line]:
    """Take the next lines that belong to drawings, up to an empty line, and return them."""
    block: list[Line] = []
    while rows := list(lines.take_while(lambda text: is_drawn_line(text, request.marks))):
        block += rows
        if len(rows) > 1 or len(block) >= 3 or request.is_live:
            break
        # A lone row may belong to a board that has an empty line under each of its rows.
        list(islice(lines.take_while(lambda text: not text), 1))
    return block


def _parts(block: list[Line]) -> list[list[Line]]:
    """Split a block at empty rows, or at dashes, where those cannot belong to a drawing."""
    # A spreadsheet's empty row may be three empty cells, unless those are written in some way.
    if any(re.search("[-._0]", line.text) and not is_rule(line.text) for line in block):
        parts = [list(run) for _, run in groupby(block, lambda line: is_empty(line.text))]
    else:
        parts = [block]
    # Nine dashes are also the empty board, unless they stand between rows or on both sides of them.
    runs = [list(run) for _, run in groupby(block, lambda line: is_rule(line.text))]
    if len(runs) == 2 and not any("_|" in line.text for line in block):
        parts = runs
    return [part for part in parts if not all(is_empty(line.text) for line in part)]


def _height_of_each(texts: list[str], marks: Marks) -> int | None:
    """Return the number of lines in each board of a drawing, or None if that is in doubt.

    The boards are judged together, because one lost row would shift all those under it.
    """
    if all(map(is_rule, texts)):
        return 1
    if len(texts) <= 3 or is_board("\n".join(texts), marks):
        return len(texts)
    if any(map(is_empty, texts)):
        return None
    heights = [
        height
        for height in range(3, min(len(texts), _TALLEST))
        if len(texts) % height == 0
        if all(is_board(drawing, marks) for drawing in _in_groups(texts, height))
    ]
    if not heights and sum(not is_rule(text) for text in texts) <= 4:
        return len(texts)  # it is one board, and the parser will say what is wrong with it
    return heights[0] if len(heights) == 1 else None


def _in_groups(texts: list[str], height: int) -> list[str]:
    return ["\n".join(texts[start : start + height]) for start in range(0, len(texts), height)]


def starts_large_board(text: str) -> bool:
    """Say whether the line is the columns' letters or a row of Ultimate's drawn board."""
    return bool(_LARGE_HEADING.fullmatch(text) or _LARGE_ROW.fullmatch(text))


def large_board(first: Line, lines: Lines) -> Found:
    """Return Ultimate's board as `tateti text` draws it, taking its lines and the sentences below.

    The dots are the cells that can be played, so they tell which small board is the one to play in.
    """
    drawn = [first, *lines.take_while(lambda text: _LARGE_ROW.fullmatch(text) or is_rule(text))]
    rows = [row.groups() for line in drawn if (row := _LARGE_ROW.fullmatch(line.text))]
    if "".join(row[0] for row in rows) != "123456789":
        return first.refused("reading.ultimate_rows")
    list(lines.take_while(lambda text: not text))  # the empty line under it
    sentences = [line.text.strip() for line in lines.take_while(_is_sentence)]

    cells = ["".join(row[1:]) for row in rows]
    dotted = {y // 3 * 3 + x // 3 + 1 for y in range(9) for x in range(9) if cells[y][x] == "."}
    any_board = {load_language(code)("remark.any_board") for code in shipped_languages()}
    target = str(*dotted) if len(dotted) == 1 and any_board.isdisjoint(sentences) else "*"
    side = next(filter(None, map(side_alone, sentences)), "")
    return Found(first.number, board_in(f"{'/'.join(cells).replace(' ', '.')} {side} {target}", ()))


def _is_sentence(text: str) -> bool:
    return bool(is_words(text) or side_alone(text)) and not starts_large_board(text)
