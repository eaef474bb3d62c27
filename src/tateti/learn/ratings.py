"""What a move is worth: its exact value, or an estimate where the game is too large to solve."""

from tateti.play.game import Game
from tateti.players.base import NEVER_STOP, Stop
from tateti.players.estimates import QUICK_NODES, TOP_NODES, Outlook, rate_moves
from tateti.position import Position, rules_of
from tateti.rules.results import POINTS, Value

Rating = Value | Outlook


def rate(game: Game, stop: Stop = NEVER_STOP, quickly: bool = False) -> dict[str, Rating]:
    """Every legal move, for the player who makes it."""
    if game.outcome:
        return {}
    if rules_of(game.start).solved:
        return {**game.values()}
    return {**outlooks(game.position, stop, quickly)}


def outlooks(position: Position, stop: Stop, quickly: bool = False) -> dict[str, Outlook]:
    """The best first."""
    return rate_moves(position, QUICK_NODES if quickly else TOP_NODES, stop)


def sure_result(rating: Rating) -> str | None:
    """None for an estimate that proves nothing."""
    return rating.result if isinstance(rating, Value) else rating.proven


def chance(rating: Rating) -> float:
    """The points to expect, from 0 to 1."""
    return POINTS[rating.result] if isinstance(rating, Value) else rating.chance


def percent(outlook: Outlook) -> int:
    """Never 0 or 100, which would read as certain."""
    return max(1, min(99, round(100 * outlook.chance)))
