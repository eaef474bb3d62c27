"""The explorer's panel of code: the function that the search is in, with its step marked."""

from tateti.learn.listing import SOURCE, Listing, SourceLine
from tateti.text.language import Translator
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import CENTRE, RIGHT, SMALLEST_TEXT, Painter, wrap

_HEADER = 34
_NUMBERS = 38  # the width of the margin, which has the lines' numbers
_SPACING = 1.36  # from one line to the next, as a share of the text's size
_INDENT = 0.27  # the width of a space of indentation, likewise
_CONTINUED = 8  # the spaces by which the rest of a long line is indented


def draw_code(painter: Painter, translate: Translator, card: Rect, listing: Listing | None) -> None:
    """Draw the listing on a card. With none, say that the file is not what was compiled."""
    theme = painter.theme
    painter.card(card)
    header, body = card.top_part(_HEADER).inset(12, 0), card.without_top(_HEADER).inset(2, 6)
    painter.label(SOURCE.name, header, 14, bold=True)
    painter.canvas.box(Rect(card.x, header.bottom, card.w, 1), 0, theme.lines)
    if listing is None:
        painter.remark(translate("code.changed"), body.inset(24), 15, CENTRE)
    else:
        _draw_lines(painter, body, listing)


def _draw_lines(painter: Painter, room: Rect, listing: Listing) -> None:
    """Draw as many lines as fit, chosen so that the marked ones are among them."""
    theme = painter.theme
    size = max(SMALLEST_TEXT, min(14, int(2 * room.w / 43) / 2))
    rows = [row for line in listing.lines for row in _wrapped(painter, line, room.w, size)]
    fitting = int(room.h / (size * _SPACING))
    if len(rows) > fitting:
        rows = [row for row in rows if row.text.strip()]
    marked = [index for index, row in enumerate(rows) if row.number in listing.marked]
    # The lines stay still for as long as they can: it shows either the top or the bottom.
    first = 0 if max(marked, default=0) < fitting else min(marked[0], len(rows) - fitting)
    height = min(room.h / max(1, min(fitting, len(rows))), 1.55 * size)

    previous = None
    for index, row in enumerate(rows[first : first + fitting]):
        rect = room.top_part(height).moved(0, index * height)
        is_marked = row.number in listing.marked
        if is_marked:
            painter.canvas.box(rect, 0, theme.highlight)
            painter.canvas.box(rect.left_part(4), 0, theme.ink)
        if row.number != previous:
            painter.note(str(row.number), rect.left_part(_NUMBERS - 10), SMALLEST_TEXT, RIGHT)
            is_comment = not row.code.strip()
        previous = row.number
        place = rect.without_left(_NUMBERS + row.indent * size * _INDENT)
        colour = theme.muted if is_comment else theme.ink
        painter.label(row.text.strip(), place, size, bold=is_marked, colour=colour)
    if len(rows) > fitting:  # a bar at the side shows that the function goes on
        track = room.right_part(4).moved(-2, 0)
        bar = track.top_part(track.h * fitting / len(rows)).moved(0, track.h * first / len(rows))
        painter.canvas.box(bar, 2, theme.lines)


def _wrapped(painter: Painter, line: SourceLine, width: float, size: float) -> list[SourceLine]:
    """Break a line that is too long for `width` into several, which share its number."""
    room = width - _NUMBERS - line.indent * size * _INDENT - 4
    text = line.text.strip()
    # It is measured in bold, so that it breaks at the same place when it is marked.
    if painter.width(text, size, True) <= room:
        return [line]
    first, *rest = wrap(painter.canvas, text, room - _CONTINUED * size * _INDENT, size, True)
    margin = " " * line.indent
    texts = [margin + first, *(margin + " " * _CONTINUED + part for part in rest)]
    return [line._replace(text=text) for text in texts]
