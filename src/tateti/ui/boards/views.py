"""Which view draws which rule set."""

from collections.abc import Mapping
from functools import lru_cache

from tateti.learn.ratings import Rating
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.text.language import Language
from tateti.ui.boards.base import View
from tateti.ui.boards.cards import Cards, LosingCards
from tateti.ui.boards.marks import tags_of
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


def draw_position(
    painter: Painter,
    position: Position,
    rect: Rect,
    *,
    ratings: Mapping[str, Rating],
    words: Language,
) -> None:
    """Only for looking at, with the worth of each move that is rated."""
    view, scene = view_of(position.rules, rect), Scene(position, tags=tags_of(words, ratings))
    view.draw(painter, scene)
    view.draw_marks(painter, scene)
