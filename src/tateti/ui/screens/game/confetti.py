"""The celebration of a person's win."""

import math
from random import Random

from tateti.ui.boards.scene import eased
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import Painter

CELEBRATION = 1.0  # seconds
_GOLD = 0xE0A100


def draw_confetti(painter: Painter, room: Rect, age: float, is_grand: bool) -> None:
    """It bursts from behind the symbol, and comes to rest."""
    count = round(min(room.w * room.h, 16_000) / (260 if is_grand else 480))
    rng, flown = Random(count), eased(age / CELEBRATION)
    (x, y), colours = room.centre, (painter.theme.first, painter.theme.second, _GOLD)
    for number in range(count):
        angle, reach = math.tau * (number + rng.random()) / count, flown * rng.uniform(0.62, 1)
        lift = math.sin(math.pi * flown) * 0.08
        across, down = reach * math.cos(angle), reach * math.sin(angle) - lift
        centre = x + across * (room.w / 2 - 3), y + down * (room.h / 2 - 3)
        scrap = around(centre, *rng.choice([(7, 3.5), (3.5, 7), (5, 5)]))
        painter.canvas.box(scrap, 1.75, colours[number % 3])
