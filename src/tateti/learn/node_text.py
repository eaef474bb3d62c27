"""How a search's scores, bounds and nodes are written, wherever they are shown."""

from tateti.learn.mirrors import symmetry_between
from tateti.learn.phrases import value_text
from tateti.learn.recording import UNBEATEN, Node
from tateti.learn.truth import stands_for
from tateti.rules.results import DRAW, Value, within
from tateti.text.language import Language


def signed(score: int) -> str:
    return f"{'+' if score > 0 else '−' if score < 0 else ''}{abs(score)}"


def limit_text(limit: int) -> str:
    """An alpha or a beta."""
    return {UNBEATEN: "+∞", -UNBEATEN: "−∞"}.get(limit) or signed(limit)


def score_text(node: Node) -> str:
    """With its ≤ or ≥ if it is only a bound."""
    return f"{node.bound}\N{NO-BREAK SPACE}{signed(node.score)}".strip()


def cut_off_text(node: Node) -> str:
    """The comparison that made the search skip this node's other moves."""
    alpha, beta = map(limit_text, node.window(node.settled_at))
    return f"α = {alpha} ≥ β = {beta}"


def role(node: Node) -> str:
    return "MAX" if node.is_max else "MIN"


def mirror_text(words: Language, node: Node) -> str:
    """How a node that came from the table is an image of the one searched."""
    source = node.recording.table_source(node)
    return words(f"mirror.{symmetry_between(source.position, node.position)}")


def seen_text(words: Language, value: Value, horizon: int | None) -> str:
    """What a search knows of a move with that value. With a horizon it cannot know a draw."""
    if horizon and within(horizon, value) == DRAW:
        return words("step.undecided")
    return value_text(words, value).lower()


def worth_text(words: Language, score: int, value: Value, horizon: int | None) -> str:
    """A move's score, and what it means unless the scoring has been edited."""
    if not stands_for(score, value, horizon):
        return signed(score)
    return f"{signed(score)} ({seen_text(words, value, horizon)})"
