"""The levels of a game that is not solved. They count nodes, so a seed repeats them anywhere."""

from typing import NamedTuple

from tateti.players.base import Stop
from tateti.players.estimates import TOP_NODES, Outlook, look_ahead, merit, rate_moves
from tateti.position import Position, state_of


class Budget(NamedTuple):
    nodes: int
    slack: float  # how much of its chance it will give up, to pick a move at random


BUDGETS = {
    "easy": Budget(1, 0.6),
    "medium": Budget(50, 0.2),
    "hard": Budget(2_000, 0.04),
    "perfect": Budget(TOP_NODES, 0),
}
OPENING_PIECES = 2  # until there are so many, even the top level varies
OPENING_SLACK = 0.01


def weigh(
    position: Position, level: str, stop: Stop
) -> tuple[list[str], list[str], dict[str, Outlook]]:
    """The moves that look best, those that the level picks from, and all those that it rated."""
    nodes, slack = BUDGETS[level]
    if sum(map(bool, state_of(position).cells)) < OPENING_PIECES:
        slack = max(slack, OPENING_SLACK)
    if slack:
        outlooks = rate_moves(position, nodes, stop)
    else:  # one search sees further than one for each move
        outlook = look_ahead(position, nodes, stop)
        outlooks = {outlook.move: outlook}

    top = next(iter(outlooks.values()))
    best = [move for move, outlook in outlooks.items() if merit(outlook) == merit(top)]
    if top.proven == "win":
        return best, best, outlooks
    near = [move for move, outlook in outlooks.items() if outlook.chance >= top.chance - slack]
    return best, near, outlooks
