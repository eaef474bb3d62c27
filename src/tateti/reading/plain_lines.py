"""Reads a file that has a board on each line, or drawn boards, in any mixture of forms."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from tateti.errors import InvalidPositionError
from tateti.parsing.board import SIDE_IN_WORDS, WORD, is_rule, without_code
from tateti.parsing.marks import PIECES, Marks, in_plain_characters, plain_mark
from tateti.reading.found import REMEMBERED, Board, Found, Request, board_in, is_board
from tateti.reading.json_files import JsonReader
from tateti.reading.lines import Line, Lines, is_comment, is_empty, is_words, starts_json
from tateti.reading.tables import holds_cells, refuse_another_header
from tateti.text.language import load_language, shipped_languages

_TALLEST = 20  # lines, in the drawing of one board
_UNDERLINED_ROW = r"\s*_.?_\|_.?_\|_.?_\s*"  # it has nine marks, but is only a third of a board
_LARGE_HEADING = re.compile(r"\s*a b c {3}d e f {3}g h i\s*")
_LARGE_ROW = re.compile(r"\s*([1-9]) \|" + r" (.) (.) (.) \|" * 3 + r"\s*")


def boards_in_lines(lines: Lines, request: Request) -> Iterator[Found]:
    """Yield each board, or the reason why a line or a drawing is none."""
    json_reader, follows_a_piece = JsonReader(request), False
    for line in lines:
        text = line.text
        if not text.strip(" ") or is_comment(text):
            continue
        if starts_json(text) and (found := json_reader.boards_from(line, lines)) is not None:
            yield from found
        elif request.is_conversation:
            # Nine dashes are the empty board, unless they come right after a row of a drawing.
            is_whole = is_board(text, request.marks) and not re.fullmatch(_UNDERLINED_ROW, text)
            follows_a_piece = _is_piece(text, request.marks) and (follows_a_piece or not is_whole)
            if follows_a_piece and len(text.strip()) > 2:
                yield Found(line.number, InvalidPositionError.because("reading.piece"))
            else:
                yield _alone(line, request)
        elif _is_piece(text, request.marks) and not _side_alone(text):
            lines.put_back(line)
            yield from _drawings(lines, request)
        elif starts_large_drawing(text):
            lines.put_back(line)
            yield _large_drawing(line.number, lines, request.marks)
        elif not is_empty(text):
            if not request.is_live and (side := _side_below(lines)):
                line = line._replace(text=f"{text}\n{side} to move")
            yield _alone(line, request)


def _side_below(lines: Lines) -> str:
    """Take the next line if it gives the side to move, and return that side, or else ""."""
    for line in lines:
        if side := _side_alone(line.text):
            return side
        lines.put_back(line)
        break
    return ""


def starts_large_drawing(text: str) -> bool:
    """Say whether the line is the columns' letters or a row of Ultimate's drawn board."""
    return bool(_LARGE_HEADING.fullmatch(text) or _LARGE_ROW.fullmatch(text))


def _alone(line: Line, request: Request) -> Found:
    """Return a line's own board, or the error that best says why it has none."""
    board = board_in(line.text, request.marks)
    if not isinstance(board, Board):
        refuse_another_header(line, request)
        if _side_alone(line.text):
            board = InvalidPositionError.because("reading.side_alone")
        elif is_words(line.text) and not holds_cells(line.text, request):
            board = InvalidPositionError.because("reading.late_title")
    return Found(line.number, board)


@lru_cache(REMEMBERED)
def _side_alone(text: str) -> str:
    """Return the side to move if the line gives it and nothing else, or else ""."""
    plain = in_plain_characters(text)
    if said := SIDE_IN_WORDS.fullmatch(plain.strip(" \t.,;")):
        return plain_mark(said[1] or said[2])
    return plain.lower() if plain.lower() in PIECES else ""


@lru_cache(REMEMBERED)
def _is_piece(text: str, marks: Marks) -> bool:
    """Say whether the line could be a part of a drawn board: a rule, or too few cells for one."""
    plain = in_plain_characters(text)
    if is_rule(plain) or re.fullmatch(_UNDERLINED_ROW, plain):
        return True
    if is_board(text, marks):
        return False
    unquoted = re.sub("[\"']", " ", without_code(plain))
    words = [plain_mark(word) for word in re.findall(WORD, unquoted)]
    others = "".join(word for word in words if not marks.is_cell(word))
    cell_count = sum(map(marks.is_cell, words)) + len(others)
    is_short = cell_count < 6 and len(re.findall(r"[,;|\t/]", plain)) < 6
    return not is_words(plain) and is_short


# ---- Drawings -----------------------------------------------------------------------------------


def _drawings(lines: Lines, request: Request) -> Iterator[Found]:
    """Yield the boards of the drawing that comes next, taking its lines and any side to move."""
    block, side = _next_block(lines, request)
    # Nine dashes are also the empty board, unless they stand between rows or on both sides of them.
    runs = [(ruled, list(run)) for ruled, run in groupby(block, lambda line: is_rule(line.text))]
    if len(runs) > 2 or any("_|" in line.text for line in block):
        yield from _boards_of_block(block, side, request)
        return
    for are_rules, run in runs:
        if are_rules:
            yield from (_alone(line, request) for line in run)
        else:
            yield from _boards_of_block(run, side, request)


def _boards_of_block(block: list[Line], side: str, request: Request) -> Iterator[Found]:
    """Yield the boards that are drawn one under another. `side` is to move in the last of them."""
    texts = [line.text for line in block]
    height = _height_of_each(texts, request.marks)
    if height is None:
        key = "reading.empty_rows" if any(map(is_empty, texts)) else "reading.lines"
        error = InvalidPositionError.because(key, first=block[0].number, last=block[-1].number)
        yield Found(block[0].number, error)
        return
    for start in range(0, len(block), height):
        below = [f"{side} to move"] if side and start + height == len(block) else []
        text = "\n".join(texts[start : start + height] + below)
        yield Found(block[start].number, board_in(text, request.marks))


def _next_block(lines: Lines, request: Request) -> tuple[list[Line], str]:
    """Take lines that are parts of a drawing, up to a gap. Return them, and the side under them."""
    block: list[Line] = []
    after_gap = is_double_spaced = False
    for line in lines:
        text = line.text
        if len(block) >= 3 and (side := _side_alone(text)):
            return block, side
        if _is_gap(text, block):
            if request.is_typed:
                break
            after_gap = True
            continue
        is_piece = _is_piece(text, request.marks)
        if after_gap and block:
            is_double_spaced = len(block) == 1 or (is_double_spaced and len(block) == 2)
        if is_comment(text) or not is_piece or (after_gap and block and not is_double_spaced):
            lines.put_back(line)
            break
        block.append(line)
        after_gap = False
    return block, ""


def _is_gap(text: str, block: list[Line]) -> bool:
    """Say whether the line parts two drawings. An empty row may instead be three empty cells."""
    if not is_empty(text):
        return False
    has_dots = any(re.search("[-._0]", line.text) and not is_rule(line.text) for line in block)
    return has_dots or not re.search(r"[,;]|\t.*\t", text)


def _height_of_each(texts: list[str], marks: Marks) -> int | None:
    """Return the number of lines in each board of a block, or None if that is in doubt.

    The boards are judged together, because one lost row would shift all those under it.
    """
    if len(texts) <= 3 or (len(texts) <= _TALLEST and is_board("\n".join(texts), marks)):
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


def _in_groups(texts: list[str], height: int) -> Iterator[str]:
    return ("\n".join(texts[start : start + height]) for start in range(0, len(texts), height))


def _large_drawing(number: int, lines: Lines, marks: Marks) -> Found:
    """Return Ultimate's board as `tateti text` draws it, taking the sentences under it too.

    The dots are the cells that can be played, so they tell which small board is the one to play in.
    """
    rows: list[tuple[str, ...]] = []
    sentences: list[str] = []
    for line in lines:
        row, is_heading = _LARGE_ROW.fullmatch(line.text), _LARGE_HEADING.fullmatch(line.text)
        if row and len(rows) < 9:
            rows.append(row.groups())
        elif (is_words(line.text) and not is_heading) or _side_alone(line.text):
            sentences.append(line.text.strip())
        elif not (is_rule(line.text) or (is_heading and not rows) or not (line.text or sentences)):
            lines.put_back(line)
            break
    if "".join(row[0] for row in rows) != "123456789":
        return Found(number, InvalidPositionError.because("reading.ultimate_rows"))

    cells = ["".join(row[1:]) for row in rows]
    dotted = {y // 3 * 3 + x // 3 + 1 for y in range(9) for x in range(9) if cells[y][x] == "."}
    any_board = {load_language(code)("remark.any_board") for code in shipped_languages()}
    target = str(*dotted) if len(dotted) == 1 and any_board.isdisjoint(sentences) else "*"
    side = next(filter(None, map(_side_alone, sentences)), "")
    return Found(number, board_in(f"{'/'.join(cells).replace(' ', '.')} {side} {target}", marks))
