"""A position as an SVG picture, which a notebook shows in place of its text.

The board is drawn in units of one cell, and then scaled to pixels. `across` is the number of cells
in a row: 3, or 9 in Ultimate.
"""

from collections.abc import Iterator
from html import escape
from math import isqrt

from tateti.rules.base import MARKS, Rules, State
from tateti.rules.ultimate import DRAWN, OPEN, board_results
from tateti.text.language import Translator, load_language

# These are the colours of the window's light theme.
PAPER, INK, MUTED, LINES, HIGHLIGHT = "#F6F3EC", "#22262E", "#5A616E", "#DDD7CA", "#F5E3A6"
PIECES = {"X": "#C13A22", "O": "#0B7772"}

_MARGIN = 24  # in pixels, round the board
_TEXT_LINE = 18  # in pixels, from one caption to the next
_SHAPES = {  # SVG paths, one cell wide
    "X": "M.26 .26L.74 .74M.74 .26L.26 .74",
    "O": "M.22 .5a.28 .28 0 0 0 .56 0a.28 .28 0 0 0 -.56 0",
}


def position_svg(rules: Rules, state: State) -> str:
    """Return an SVG document of the board, with its rows and columns named, and a caption."""
    across = isqrt(len(rules.cells))
    cell_size = 34 if rules.has_small_boards else 64
    captions = _captions(rules, state, load_language("en"))
    width = across * cell_size + 2 * _MARGIN
    height = width + _TEXT_LINE * len(captions) - 8
    board = "".join([*_background(rules, state, across), *_pieces(rules, state, across)])
    texts = "".join(_texts(rules, across, cell_size, captions))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12"'
        f' text-anchor="middle" stroke-linecap="round"><title>{escape(rules.write(state))}</title>'
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN}) scale({cell_size})" fill="none">{board}</g>'
        f"{texts}</svg>"
    )


def _captions(rules: Rules, state: State, translate: Translator) -> list[str]:
    """Return the lines under the board: the rules, how the game stands, and any remark."""
    outcome, remark = rules.outcome(state), rules.remark(state)
    if outcome is None:
        status = translate("state.to_move", player=MARKS[state.player])
    else:
        status = translate("state.wins" if outcome.winner else "state.draw", player=outcome.winner)
    heading = f"{translate(f'rules.{rules.name}')} · {status}"
    return [heading, remark.explain(translate)] if remark else [heading]


def _texts(rules: Rules, across: int, cell_size: int, captions: list[str]) -> Iterator[str]:
    """Yield the columns' letters, the rows' numbers and the captions."""
    for index in range(across):
        middle = _MARGIN + (index + 0.5) * cell_size
        on_the_diagonal = rules.cells[index * across + index]  # a1, b2, c3...
        yield _text(middle, _MARGIN - 7, on_the_diagonal[0], MUTED)
        yield _text(_MARGIN / 2, middle + 4, on_the_diagonal[1], MUTED)
    board_size = across * cell_size
    for line, caption in enumerate(captions, 1):
        y = _MARGIN + board_size + line * _TEXT_LINE + 3
        yield _text(_MARGIN + board_size / 2, y, caption, INK)


def _background(rules: Rules, state: State, across: int) -> Iterator[str]:
    """Yield what lies under the pieces: the highlighted cells, and the grid or the paths."""
    yield f'<rect width="{across}" height="{across}" fill="white"/>'
    for name in _highlighted_cells(rules, state):
        y, x = divmod(rules.cells.index(name), across)
        yield f'<rect x="{x}" y="{y}" width="1" height="1" fill="{HIGHLIGHT}"/>'
    for source, target in rules.slide_paths:
        (y1, x1), (y2, x2) = divmod(source, across), divmod(target, across)
        yield _stroke(f"M{x1}.5 {y1}.5L{x2}.5 {y2}.5", LINES, 0.04)
    if not rules.slide_paths:
        yield _stroke(_grid_path(across, step=1), LINES, 0.04)
    if rules.has_small_boards:
        yield _stroke(_grid_path(across, step=3), MUTED, 0.05)


def _highlighted_cells(rules: Rules, state: State) -> tuple[str, ...]:
    """Return the line that ended the game, or in Ultimate the cells where one may play."""
    if outcome := rules.outcome(state):
        return outcome.cells
    return rules.moves(state) if rules.has_small_boards else ()


def _pieces(rules: Rules, state: State, across: int) -> Iterator[str]:
    """Yield every piece. The one that vanishes next is faded."""
    leaving = None if rules.outcome(state) else rules.vanishing_cell(state, state.player)
    for index, player in enumerate(state.cells):
        if player:
            y, x = divmod(index, across)
            yield _piece(player, x, y, size=1, opacity=0.35 if rules.cells[index] == leaving else 1)
    if rules.has_small_boards:
        yield from _won_boards(state)


def _won_boards(state: State) -> Iterator[str]:
    """Yield a veil and a large piece over each of Ultimate's small boards that has been won."""
    for board, result in enumerate(board_results(state)):
        if result not in (OPEN, DRAWN):
            x, y = 3 * (board % 3), 3 * (board // 3)
            yield f'<rect x="{x}" y="{y}" width="3" height="3" fill="white" opacity=".6"/>'
            yield _piece(result, x, y, size=3, opacity=1)


def _piece(player: int, x: int, y: int, size: int, opacity: float) -> str:
    mark = MARKS[player]
    shape = _stroke(_SHAPES[mark], PIECES[mark], 0.1)
    return f'<g transform="translate({x} {y}) scale({size})" opacity="{opacity}">{shape}</g>'


def _grid_path(across: int, step: int) -> str:
    """Return an SVG path with a vertical and a horizontal line every `step` cells."""
    return "".join(f"M{at} 0V{across}M0 {at}H{across}" for at in range(0, across + 1, step))


def _stroke(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'


def _text(x: float, y: float, content: str, colour: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{colour}">{escape(content)}</text>'
