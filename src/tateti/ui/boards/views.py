"""Which view draws which rule set."""

from functools import lru_cache

from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.ui.boards.base import View
from tateti.ui.boards.cards import Cards, LosingCards
from tateti.ui.boards.points import Points
from tateti.ui.boards.scene import Scene
from tateti.ui.boards.ultimate import UltimateBoards
from tateti.ui.boards.vanishing import VanishingCards
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import Painter

_VIEWS: dict[str, type[View]] = {
    "classic": Cards,
    "misere": LosingCards,
    "three-pieces": Points,
    "vanishing": VanishingCards,
    "ultimate": UltimateBoards,
}


@lru_cache(maxsize=32)
def view_of(rules_name: str, area: Rect) -> View:
    """`area` is a square."""
    return _VIEWS[rules_name](RULE_SETS[rules_name], area)


def draw_thumbnail(painter: Painter, rules_name: str, rect: Rect) -> None:
    view = view_of(rules_name, rect)
    view.draw_small(painter, Scene(Position(view.sample, rules=rules_name)))
