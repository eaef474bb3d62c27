"""Chooses between the explorer's two screens."""

from tateti.learn.exploration import Exploration
from tateti.position import Position, rules_of
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.explorer.no_tree import NoTreeScreen
from tateti.ui.screens.explorer.screen import ExplorerScreen


def make_explorer(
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
