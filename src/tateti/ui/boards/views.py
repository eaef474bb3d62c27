"""The table of each rule set's view."""

from functools import lru_cache

from tateti.rules import RULE_SETS
from tateti.ui.boards.cards import ClassicView, MisereView, VanishingView
from tateti.ui.boards.three_pieces import ThreePiecesView
from tateti.ui.boards.ultimate import UltimateView
from tateti.ui.boards.view import BoardView
from tateti.ui.toolkit.geometry import Rect

_VIEWS: dict[str, type[BoardView]] = {
    "classic": ClassicView,
    "misere": MisereView,
    "three-pieces": ThreePiecesView,
    "vanishing": VanishingView,
    "ultimate": UltimateView,
    "ultimate-majority": UltimateView,
}


@lru_cache(maxsize=32)
def view_of(rules_name: str, area: Rect) -> BoardView:
    """Return the view that draws this rule set in the square `area`."""
    return _VIEWS[rules_name](RULE_SETS[rules_name], area)
