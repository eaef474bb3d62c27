"""Which view draws which rule set."""

from collections.abc import Collection, Mapping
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
    last_move: str | None = None,
    suggested: Collection[str] = (),
    ratings: Mapping[str, Rating] = {},
    words: Language | None = None,
    names_cells: bool = False,
) -> None:
    """Only for looking at. `words` is needed to write the `ratings`."""
    view = view_of(position.rules, rect)
    scene = Scene(
        position,
        last_move,
        suggested=suggested,
        tags=tags_of(words, ratings) if words else {},
        captions=dict(enumerate(view.rules.cells)) if names_cells else {},
    )
    view.draw(painter, scene)
    view.draw_marks(painter, scene)
