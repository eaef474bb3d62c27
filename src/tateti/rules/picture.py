"""A position as an SVG picture, for a notebook."""

from collections.abc import Iterator
from html import escape
from math import isqrt

from tateti.rules.base import MARKS, Rules, State
from tateti.rules.ultimate import DRAWN, board_results
from tateti.text.language import Translator, load_language

# The window's light theme.
PAPER, INK, MUTED, LINES, HIGHLIGHT = "#F6F3EC", "#22262E", "#5A616E", "#DDD7CA", "#F5E3A6"
PIECES = {"X": "#C13A22", "O": "#0B7772"}

_MARGIN, _TEXT_LINE = 24, 18


def position_svg(rules: Rules, state: State) -> str:
    side = isqrt(len(rules.cells))
    cell = 64 if side == 3 else 34
    captions = _captions(rules, state, load_language("en"))
    width = side * cell + 2 * _MARGIN
    height = width + _TEXT_LINE * len(captions) - 8
    board = "".join(_board(rules, state, side))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12"'
        f' text-anchor="middle" stroke-linecap="round"><title>{escape(rules.write(state))}</title>'
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN}) scale({cell})" fill="none">{board}</g>'
        f"{''.join(_texts(rules, side, cell, captions))}</svg>"
    )


def _captions(rules: Rules, state: State, translate: Translator) -> list[str]:
    outcome, remark = rules.outcome(state), rules.remark(state)
    if outcome is None:
        status = translate("state.to_move", player=MARKS[state.player])
    else:
        status = translate("state.wins" if outcome.winner else "state.draw", player=outcome.winner)
    heading = f"{translate(f'rules.{rules.name}')} · {status}"
    return [heading, remark.explain(translate)] if remark else [heading]


def _texts(rules: Rules, side: int, cell: int, captions: list[str]) -> Iterator[str]:
    def text(x: float, y: float, content: str, colour: str) -> str:
        return f'<text x="{x:g}" y="{y:g}" fill="{colour}">{escape(content)}</text>'

    for index in range(side):
        middle = _MARGIN + (index + 0.5) * cell
        name = rules.cells[index * side + index]
        column, row = name[0], name[1]
        yield text(middle, _MARGIN - 7, column, MUTED) + text(_MARGIN / 2, middle + 4, row, MUTED)
    for line, caption in enumerate(captions, 1):
        y = _MARGIN + side * cell + line * _TEXT_LINE + 3
        yield text(_MARGIN + side * cell / 2, y, caption, INK)


def _board(rules: Rules, state: State, side: int) -> Iterator[str]:
    """In units of one cell."""
    outcome, moves = rules.outcome(state), rules.moves(state)
    # On a large board, where one may play is not plain to see.
    marked = outcome.cells if outcome else moves if side > 3 else ()
    yield f'<rect width="{side}" height="{side}" fill="white"/>'
    for y, x in (divmod(rules.cells.index(name), side) for name in marked):
        yield f'<rect x="{x}" y="{y}" width="1" height="1" fill="{HIGHLIGHT}"/>'
    for path in rules.slide_paths:
        (y1, x1), (y2, x2) = (divmod(end, side) for end in path)
        yield _stroke(f"M{x1}.5 {y1}.5L{x2}.5 {y2}.5", LINES, 0.04)
    if not rules.slide_paths:
        yield _stroke(_grid(side, 1), LINES, 0.04)
    if side > 3:
        yield _stroke(_grid(side, 3), MUTED, 0.05)

    leaving = None if outcome else rules.vanishing_cell(state, state.player)
    for index, player in enumerate(state.cells):
        if player:
            y, x = divmod(index, side)
            yield _piece(player, x, y, 1, 0.35 if rules.cells[index] == leaving else 1)
    if side > 3:
        yield from _won_boards(state)


def _grid(side: int, step: int) -> str:
    return "".join(f"M{at} 0V{side}M0 {at}H{side}" for at in range(0, side + 1, step))


def _won_boards(state: State) -> Iterator[str]:
    for board, result in enumerate(board_results(state)):
        if result not in (0, DRAWN):
            x, y = 3 * (board % 3), 3 * (board // 3)
            yield f'<rect x="{x}" y="{y}" width="3" height="3" fill="white" opacity=".6"/>'
            yield _piece(result, x, y, 3, 1)


def _piece(player: int, x: int, y: int, size: int, opacity: float) -> str:
    cross, ring = (
        "M.26 .26L.74 .74M.74 .26L.26 .74",
        "M.22 .5a.28 .28 0 0 0 .56 0a.28 .28 0 0 0 -.56 0",
    )
    shape = _stroke(cross if player == 1 else ring, PIECES[MARKS[player]], 0.1)
    return f'<g transform="translate({x} {y}) scale({size})" opacity="{opacity}">{shape}</g>'


def _stroke(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'
