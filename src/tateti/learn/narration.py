"""One plain sentence for each step of a recorded search."""

from tateti.learn.exploration import Exploration
from tateti.learn.mirrors import symmetry_between
from tateti.learn.phrases import player_name, value_text
from tateti.learn.recording import UNBEATEN, Node, Step
from tateti.play.settings import Settings
from tateti.position import opponent, rules_of
from tateti.rules.results import value_of_score
from tateti.text.language import Language


def signed(score: int) -> str:
    size = "∞" if abs(score) == UNBEATEN else str(abs(score))
    return f"{'+' if score > 0 else '−' if score < 0 else ''}{size}"


def score_text(node: Node) -> str:
    """With its ≤ or ≥ if it is only a bound."""
    return f"{node.bound}\N{NO-BREAK SPACE}{signed(node.score)}".strip()


def role(node: Node) -> str:
    return "MAX" if node.is_max else "MIN"


def mirror_text(words: Language, node: Node) -> str:
    """How a node that came from the table is an image of the one searched."""
    source = node.recording.table_source(node)
    return words(f"mirror.{symmetry_between(source.position, node.position)}")


class Narrator:
    def __init__(self, words: Language, settings: Settings) -> None:
        self._words = words
        self._settings = settings

    def describe(self, exploration: Exploration) -> str:
        view = exploration.view
        if not exploration.browsing:
            return self.tell(exploration.step)
        if exploration.number >= view.settled_at:
            return self.tell(Step("settle", view))
        return self._words("step.unsettled")

    def tell(self, step: Step) -> str:
        kind, node = step
        if kind == "settle":
            return self._settled(node)
        if node.parent is None:
            return (
                self._words("step.start", **self._facts(node)) if kind == "try" else self._end(node)
            )
        facts = self._facts(node.parent) | {"move": node.move}
        if kind == "try":
            return self._words("step.try", **facts)

        facts["score"] = score_text(node)
        before = node.parent.best_child(node.settled_at)
        if before is None:
            return self._words("step.first", **facts)
        verdict = "better" if node.parent.best_child(node.passed_at) == node else "no_better"
        return self._words(f"step.{verdict}_{role(node.parent)}", best=score_text(before), **facts)

    def _settled(self, node: Node) -> str:
        facts = self._facts(node) | {"score": score_text(node)}
        if outcome := node.position.outcome:
            if not outcome.winner:
                return self._words("step.draw")
            line = "losing_line" if rules_of(node.position).line_loses else "line"
            return self._words(f"step.{line}_{'win' if node.score > 0 else 'loss'}", **facts)
        if node.from_table:
            return self._words("step.table", mirror=mirror_text(self._words, node), **facts)
        if node.skipped:
            return self._words(
                f"step.cut_{role(node)}",
                value=signed(node.score),
                limit=signed(node.beta if node.is_max else node.alpha),
                skipped=self._words.counted("step.skipped", len(node.skipped)),
                **facts,
            )
        return self._words("step.bound" if node.bound else f"step.done_{role(node)}", **facts)

    def _end(self, root: Node) -> str:
        value = value_text(self._words, value_of_score(root.score)).lower()
        facts = self._facts(root) | {"score": score_text(root)}
        return self._words("step.end", move=root.move, value=value, **facts)

    def _facts(self, node: Node) -> dict[str, object]:
        turn = node.position.turn
        return {
            "player": player_name(self._words, self._settings, turn),
            "other": player_name(self._words, self._settings, opponent(turn)),
            "role": role(node),
            "depth": node.depth,
        }
