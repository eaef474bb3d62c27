"""Why the computer made a move: what its level saw, how it chose, and what it could not see."""

from tateti.learn.recording import Recording
from tateti.learn.truth import true_values
from tateti.learn.why_estimated import EstimateTeller
from tateti.learn.why_exact import ExactTeller
from tateti.learn.why_facts import Why
from tateti.play.game import Game
from tateti.players.base import NEVER_STOP, Stop
from tateti.players.estimates import QUICK_NODES, Outlook, rate_moves
from tateti.players.history import History
from tateti.players.levels import Level
from tateti.position import rules_of
from tateti.text.language import Language

__all__ = ["Why", "explain_move", "last_computer_move", "why_lines"]


def last_computer_move(game: Game) -> int | None:
    """Its number, from 1, among the moves that stand."""
    numbers = range(game.played, 0, -1)
    return next((n for n in numbers if not game.is_person(game.positions[n - 1].turn)), None)


def explain_move(game: Game, number: int, stop: Stop = NEVER_STOP) -> Why:
    """Weighs the position again as the level did. Raises ValueError for a person's move."""
    history, move = History.of(*game.positions[:number]), game.moves[number - 1]
    position, player = history.position, game.seats[history.position.turn]
    if player is None:
        raise ValueError(f"move {number} was a person's")
    level = player if isinstance(player, Level) else None
    weighing, horizon = (level.weigh(history, stop), level.horizon) if level else (None, None)
    why, rules = Why(position, move, player.name, weighing), rules_of(position)
    if not rules.solved:
        return why._replace(outlooks=_every_outlook(why, stop))
    if not rules.has_tree:
        return why._replace(horizon=horizon, values=history.values())
    recording = Recording(position, "minimax", horizon)
    scores = {child.move: child.score for child in recording.root.children}
    return why._replace(horizon=recording.horizon, values=true_values(position), scores=scores)


def _every_outlook(why: Why, stop: Stop) -> dict[str, Outlook]:
    """The level's own, and a quick look at any move that it did not rate."""
    own = dict(why.weighing.outlooks) if why.weighing else {}
    if len(own) == len(why.position.legal_moves):
        return own
    return rate_moves(why.position, QUICK_NODES, stop) | own


def why_lines(words: Language, why: Why) -> list[str]:
    """A few short paragraphs."""
    teller = EstimateTeller(words, why) if why.outlooks else ExactTeller(words, why)
    if why.outlooks and why.wins_now:
        return [teller.say("wins_now")]
    if why.weighing is None:
        return [teller.say("guest"), teller.verdict()]
    if why.reason == "not_its_move":
        return [teller.say("not_its_move"), teller.verdict()]
    if why.reason == "forced":
        return [teller.say("forced")]
    return teller.reasons(why.weighing)
