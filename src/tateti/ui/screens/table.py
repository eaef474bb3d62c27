"""Every screen, by name.

A screen asks for another with `stack.open("review", game)`, and never imports it. Screens lead to
each other in circles, and this table, which stands above them all, keeps imports from doing so.
"""

from tateti.learn.exploration import Exploration
from tateti.position import Position, rules_of
from tateti.ui.screen import Screen, ScreenMakers, ScreenStack
from tateti.ui.screens.editor import EditorScreen
from tateti.ui.screens.exercise import ExerciseScreen
from tateti.ui.screens.explorer.no_tree import NoTreeScreen
from tateti.ui.screens.explorer.screen import ExplorerScreen
from tateti.ui.screens.explorer.why import WhyScreen, WhySearchScreen
from tateti.ui.screens.game.screen import GameScreen
from tateti.ui.screens.help import HelpScreen
from tateti.ui.screens.my_games.screen import MyGamesScreen
from tateti.ui.screens.practice import PracticeScreen
from tateti.ui.screens.review.screen import ReviewScreen
from tateti.ui.screens.setup import SetupScreen


def _make_explorer(
    stack: ScreenStack,
    position: Position,
    method: str = "minimax",
    horizon: int | None = None,
    *,
    finished: bool = False,
) -> Screen:
    """Make the explorer: with the search's tree if the rule set has one, else with the values."""
    if rules_of(position).has_tree:
        return ExplorerScreen(stack, Exploration(position, method, horizon, finished=finished))
    return NoTreeScreen(stack, position, method, horizon)


SCREENS: ScreenMakers = {
    "setup": SetupScreen,
    "game": GameScreen,
    "my_games": MyGamesScreen,
    "practice": PracticeScreen,
    "review": ReviewScreen,
    "exercise": ExerciseScreen,
    "explorer": _make_explorer,
    "why": WhyScreen,
    "why_search": WhySearchScreen,
    "editor": EditorScreen,
    "help": HelpScreen,
}
