"""The graph of a person's step against Matched, game after game."""

from collections.abc import Sequence

from tateti.players.ladder import TOP_STEP
from tateti.text.language import Translator
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import RIGHT, Painter


def draw_progress(
    painter: Painter, translate: Translator, card: Rect, whose: str, steps: Sequence[int]
) -> None:
    """Draw two or more steps, of which the last is the present one. `whose` is the caption."""
    theme = painter.theme
    painter.card(card, theme.tint("O"))
    words, graph = card.inset(12, 0).weighted_columns([1, 1], 4)
    title, caption = rect_around(words.centre, words.w, 40).rows(2)
    painter.label(translate("level.matched_at", step=steps[-1]), title, 15, bold=True)
    painter.note(whose, caption)

    plot = graph.without_left(22).inset(3, 11)

    def height_of(step: int) -> float:
        return plot.bottom - plot.h * (step - 1) / (TOP_STEP - 1)

    for step in (1, TOP_STEP):
        y = height_of(step)
        painter.note(str(step), Rect(graph.x, y - 7, 17, 14), 11, RIGHT)
        painter.canvas.box(Rect(plot.x, y - 0.5, plot.w, 1), 0, theme.muted, opacity=0.3)
    stride = plot.w / (len(steps) - 1)
    points = [(plot.x + stride * index, height_of(step)) for index, step in enumerate(steps)]
    painter.canvas.line(points, 2, theme.second)
    for point in points:
        painter.disc(point, 4.5, theme.second)
    painter.disc(points[-1], 9, theme.ink)
