"""How a search's scores, bounds and nodes are written, wherever they are shown.

Plain words for each step of a recorded search. They claim no more than the search knows.
"""

from tateti._minimax import WIN_SCORE
from tateti.game.settings import Settings
from tateti.learn.exploration import Exploration
from tateti.learn.phrases import player_name, value_text
from tateti.learn.trace import UNBEATEN, Node, Step, symmetry_between
from tateti.learn.true_values import score_matches_value, true_values
from tateti.position import opponent, rules_of
from tateti.rules.results import DRAW, Value, limit_to_horizon
from tateti.text.language import Translator

# ---- How a search's scores, bounds and nodes are written, wherever they are shown.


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


def mirror_text(translate: Translator, node: Node) -> str:
    """How a node that came from the table is an image of the one searched."""
    source = node.trace.table_source(node)
    return translate(f"mirror.{symmetry_between(source.position, node.position)}")


def seen_text(translate: Translator, value: Value, horizon: int | None) -> str:
    """What a search knows of a move with that value. With a horizon it cannot know a draw."""
    if horizon and limit_to_horizon(horizon, value) == DRAW:
        return translate("step.undecided")
    return value_text(translate, value).lower()


def worth_text(translate: Translator, score: int, value: Value, horizon: int | None) -> str:
    """A move's score, and what it means unless the scoring has been edited."""
    if not score_matches_value(score, value, horizon):
        return signed(score)
    return f"{signed(score)} ({seen_text(translate, value, horizon)})"


# ---- Plain words for each step of a recorded search. They claim no more than the search kn


class Narrator:
    def __init__(self, translate: Translator, settings: Settings) -> None:
        self._translate = translate
        self._settings = settings

    def describe(self, exploration: Exploration) -> str:
        view = exploration.view
        if not exploration.browsing:
            return self.tell(exploration.step)
        if exploration.number >= view.settled_at:
            return self.tell(Step("settle", view))
        return self._translate("step.unsettled")

    def tell(self, step: Step) -> str:
        kind, node = step
        if kind == "settle":
            return self._settled(node) if node.size > 1 else self._leaf(node)
        if node.parent is None:
            return self._start(node) if kind == "try" else self._end(node)
        if kind == "try":
            return self._say("try", node.parent, move=node.move)
        passed = self._against_window if node.trace.prunes else self._against_best
        return passed(node, node.parent)

    def _start(self, root: Node) -> str:
        return self._say(f"start_{root.trace.method}", root)

    def _against_best(self, node: Node, parent: Node) -> str:
        facts = {"move": node.move, "score": score_text(node)}
        before = parent.best_child(node.settled_at)
        if before is None:
            return self._say("first", parent, **facts)
        verdict = "better" if parent.best_child(node.passed_at) == node else "no_better"
        return self._say(f"{verdict}_{role(parent)}", parent, best=score_text(before), **facts)

    def _against_window(self, node: Node, parent: Node) -> str:
        """Two bounds cannot be compared with each other, but each can with alpha or beta."""
        own = 0 if parent.is_max else 1
        before, after = parent.window(node.settled_at)[own], parent.window(node.passed_at)[own]
        return self._say(
            f"{'keeps' if after == before else 'moves'}_{role(parent)}",
            parent,
            move=node.move,
            score=score_text(node),
            before=limit_text(before),
            after=limit_text(after),
        )

    def _leaf(self, node: Node) -> str:
        outcome = node.position.outcome
        if node.from_table:
            return self._say("table", node, mirror=mirror_text(self._translate, node))
        if outcome is None:
            return self._say("horizon" if node.at_horizon else "stopped", node)
        if outcome.winner is None:
            return self._say("draw", node)
        won = outcome.winner == node.trace.position.turn
        line = "losing_line" if rules_of(node.position).line_loses else "line"
        usual = node.score == (WIN_SCORE - node.depth) * (1 if won else -1)
        score = ("sum_win" if won else "sum_loss") if usual else "no_sum"
        ending = self._say(f"{line}_{'win' if won else 'loss'}", node)
        return f"{ending} {self._say(score, node, win=WIN_SCORE)}"

    def _settled(self, node: Node) -> str:
        best = node.best_child()
        if best is None or best.score != node.score:
            return self._say("unusual", node)
        if node.skipped and node.trace.prunes:
            return self._say(
                f"cut_{role(node)}",
                node,
                comparison=cut_off_text(node),
                value=signed(node.score),
                limit=limit_text(node.beta if node.is_max else node.alpha),
                skipped=self._translate.plural("step.skipped", len(node.skipped)),
            )
        if node.skipped:
            return self._say("unusual", node)
        return self._say("bound" if node.bound else f"done_{role(node)}", node)

    def _end(self, root: Node) -> str:
        # From the children: with scores beyond its infinity, the root itself notes no move.
        score = max(child.score for child in root.children)
        equals = [child.move for child in root.children if child.score == score]
        move = root.move if root.move in equals else equals[0]
        value, horizon = true_values(root.position)[move], root.trace.horizon
        end = self._say(
            "end", root, move=move, worth=worth_text(self._translate, score, value, horizon)
        )
        if root.trace.prunes:
            cut = any(node.skipped for node in root.walk())
            return f"{end} {self._translate('step.end_pruned' if cut else 'step.end_unpruned')}"
        if len(equals) > 1 and equals[0] == move:
            return f"{end} {self._translate('step.end_tied', count=len(equals))}"
        return end

    def _say(self, key: str, node: Node, /, **details: object) -> str:
        turn = node.position.turn
        facts = {
            "player": player_name(self._translate, self._settings, turn),
            "other": player_name(self._translate, self._settings, opponent(turn)),
            "role": role(node),
            "depth": node.depth,
            "score": score_text(node),
        }
        return self._translate(f"step.{key}", **facts | details)
