"""What is written on a board: the values of moves, and badges."""

from collections.abc import Mapping

from tateti.learn.phrases import value_text
from tateti.learn.ratings import Rating, chance, percent
from tateti.players.estimates import Outlook
from tateti.rules.results import Value
from tateti.text.language import Language
from tateti.ui.boards.scene import Tag
from tateti.ui.toolkit.fitting import SMALLEST_TEXT
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter

TICK = "✓"
SIGNS = {"win": "▲", "draw": "=", "loss": "▼"}


def text_size(wanted: float) -> float:
    return max(SMALLEST_TEXT, wanted)


def tags_of(words: Language, ratings: Mapping[str, Rating]) -> dict[str, Tag]:
    top = max(ratings.values(), key=chance, default=None)

    def tag(rating: Rating) -> Tag:
        if isinstance(rating, Value):
            return Tag(rating.result, value_text(words, rating))
        if rating.proven:
            return Tag(rating.proven, "")
        is_best = isinstance(top, Outlook) and not top.proven and percent(rating) == percent(top)
        return Tag("best" if is_best else "estimate", f"{percent(rating)}%")

    return {move: tag(rating) for move, rating in ratings.items()}


def draw_tag(painter: Painter, tag: Tag, room: Rect) -> None:
    """A win is solid, a draw outlined and a loss dashed, and each has its own sign."""
    theme, size, bold = painter.theme, text_size(room.h * 0.56), tag.kind in ("win", "best")
    sign = SIGNS.get(tag.kind, "")
    sign_width = size if sign else 0
    width = sign_width + painter.width(tag.text, size, bold)
    pill = around(room.centre, min(room.w, width + room.h * 0.7), room.h)
    fill = {"win": theme.ink, "best": theme.highlight}.get(tag.kind, theme.card)
    ink = {"win": theme.card, "loss": theme.muted}.get(tag.kind, theme.ink)
    if tag.kind != "estimate":
        painter.canvas.box(pill, pill.h / 2, fill)
    if tag.kind == "loss":
        painter.canvas.dashes(pill, pill.h / 2, theme.muted, 1)
    elif tag.kind in ("draw", "best"):
        painter.canvas.box(pill, pill.h / 2, theme.ink, stroke=1.25)
    line = around(room.centre, min(width, pill.w - 4), room.h)
    if sign:
        place = line.left(size * 0.85) if tag.text else line
        _write_sign(painter, sign, place, size * 0.8, ink)
    painter.label(tag.text, line.after(sign_width), size, bold=bold, colour=ink)


def draw_badge(painter: Painter, sign: str, rect: Rect) -> None:
    """A question mark is on yellow, as in the list of moves; the rest are on ink."""
    theme = painter.theme
    fill, ink = (theme.highlight, theme.ink) if sign == "?" else (theme.ink, theme.card)
    painter.disc(rect.centre, rect.w, fill)
    painter.disc(rect.centre, rect.w, theme.ink, stroke=1.25)
    _write_sign(painter, sign, rect, rect.w * 0.66, ink)


def _write_sign(painter: Painter, sign: str, rect: Rect, size: float, ink: int) -> None:
    painter.label(sign, rect.inset(-4, 0), text_size(size), bold=True, colour=ink, align=CENTRE)
