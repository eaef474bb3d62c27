"""A level's strength as rising bars, for those who cannot read its name."""

from tateti.players.levels import LEVELS
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import Painter


def draw_level_bars(painter: Painter, level: str, rect: Rect, colour: int) -> None:
    for index, column in enumerate(rect.columns(len(LEVELS), 2)):
        bar = column.bottom_part(rect.h * (index + 1) / len(LEVELS))
        painter.canvas.box(bar, 1, colour, opacity=1 if index <= LEVELS.index(level) else 0.2)
