"""What is written on a board: a tag with a move's value, and a round badge with a sign."""

from collections.abc import Mapping

from tateti.players.ratings import RatedMove
from tateti.text.language import Translator
from tateti.ui.boards.snapshot import ValueTag
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, SMALLEST_TEXT, Painter

TICK = "✓"
SIGNS = {"win": "▲", "draw": "=", "loss": "▼"}


def text_size(wanted: float) -> float:
    """Return the wanted size of text, or the smallest readable one if that is larger."""
    return max(SMALLEST_TEXT, wanted)


def tags_of(translate: Translator, ratings: Mapping[str, RatedMove]) -> dict[str, ValueTag]:
    """Return the tag to write on the board for each move."""
    top = max(ratings.values(), key=lambda rating: rating.chance, default=None)

    def tag(rating: RatedMove) -> ValueTag:
        if rating.proven:  # a small board's cell has room only for the sign
            return ValueTag(rating.proven, rating.describe(translate) if rating.is_exact else "")
        is_best = top is not None and not top.proven and rating.percent == top.percent
        return ValueTag("best" if is_best else "estimate", f"{rating.percent}%")

    return {move: tag(rating) for move, rating in ratings.items()}


def draw_tag(painter: Painter, tag: ValueTag, room: Rect) -> None:
    """Draw a move's value in the middle of `room`.

    A win is solid, a draw outlined and a loss dashed, so that colour is never the only clue.
    """
    theme, size, bold = painter.theme, text_size(room.h * 0.56), tag.kind in ("win", "best")
    sign = SIGNS.get(tag.kind, "")
    sign_width = size if sign else 0
    width = sign_width + painter.width(tag.text, size, bold)
    pill = rect_around(room.centre, min(room.w, width + room.h * 0.7), room.h)

    fill = {"win": theme.ink, "best": theme.highlight}.get(tag.kind, theme.card)
    ink = {"win": theme.card, "loss": theme.muted}.get(tag.kind, theme.ink)
    if tag.kind != "estimate":
        painter.canvas.box(pill, pill.h / 2, fill)
    if tag.kind == "loss":
        painter.canvas.dashes(pill, pill.h / 2, theme.muted, 1)
    elif tag.kind in ("draw", "best"):
        painter.canvas.box(pill, pill.h / 2, theme.ink, stroke=1.25)

    line = rect_around(room.centre, min(width, pill.w - 4), room.h)
    if sign:
        place = line.left_part(size * 0.85) if tag.text else line
        _write_sign(painter, sign, place, size * 0.8, ink)
    painter.label(tag.text, line.without_left(sign_width), size, bold=bold, colour=ink)


def draw_badge(painter: Painter, sign: str, rect: Rect) -> None:
    """Draw a sign on a disc. A question mark's disc is yellow, as in the list of moves."""
    theme = painter.theme
    fill, ink = (theme.highlight, theme.ink) if sign == "?" else (theme.ink, theme.card)
    painter.disc(rect.centre, rect.w, fill)
    painter.disc(rect.centre, rect.w, theme.ink, stroke=1.25)
    _write_sign(painter, sign, rect, rect.w * 0.66, ink)


def _write_sign(painter: Painter, sign: str, rect: Rect, size: float, ink: int) -> None:
    painter.label(sign, rect.inset(-4, 0), text_size(size), bold=True, colour=ink, align=CENTRE)
