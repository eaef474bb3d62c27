"""A recorded search in words: how its scores are written, and a sentence for each of its steps.

No sentence claims more than the search knows at that step. A bound is never told as a score, and
a board at the horizon is never called a draw.
"""

from tateti._minimax import WIN_SCORE
from tateti.game.phrases import value_text
from tateti.learn.trace import UNBEATEN, Node, SearchTrace, Step, symmetry_between
from tateti.learn.voice import Voice
from tateti.position import rules_of, state_of
from tateti.rules.base import values_by_search
from tateti.rules.results import DRAW, limit_to_horizon, value_of_score
from tateti.text.language import Translator


def signed(score: int) -> str:
    """Return a score with its sign: "+7", "−7" or "0"."""
    return f"{score:+}".replace("-", "−") if score else "0"


def limit_text(limit: int) -> str:
    """Return an alpha or a beta as text. Before any score is known, it is an infinity."""
    return {UNBEATEN: "+∞", -UNBEATEN: "−∞"}.get(limit) or signed(limit)


def score_text(node: Node) -> str:
    """Return a node's score as text, after ≤ or ≥ if it is only a bound."""
    return f"{node.bound}\N{NO-BREAK SPACE}{signed(node.score)}".strip()


def cut_off_text(node: Node) -> str:
    """Return the comparison that made the search skip this node's other moves."""
    alpha, beta = map(limit_text, node.window(node.settled_at))
    return f"α = {alpha} ≥ β = {beta}"


def role(node: Node) -> str:
    """Return "MAX" or "MIN", for the side that moves at this node."""
    return "MAX" if node.is_max else "MIN"


def mirror_text(translate: Translator, node: Node) -> str:
    """Say how a board that the table scored is a turn or a mirror image of the one searched."""
    source = node.trace.table_source(node)
    return translate(f"mirror.{symmetry_between(source.position, node.position)}")


class Narrator:
    """Tells the steps of a recorded search, in the player's language."""

    def __init__(self, voice: Voice) -> None:
        self._voice, self._translate = voice, voice.translate

    def tell(self, step: Step) -> str:
        """Return the sentence for one step of a search."""
        kind, node = step
        if kind == "settle":
            return self._settled(node) if node.size > 1 else self._leaf(node)
        if node.parent is None:
            return self._start(node) if kind == "try" else self._end(node)
        if kind == "try":
            return self._say("try", node.parent, move=node.move)
        if node.trace.prunes:
            return self._against_window(node, node.parent)
        return self._against_best(node, node.parent)

    def _start(self, root: Node) -> str:
        return self._say(f"start_{root.trace.method}", root)

    def _against_best(self, node: Node, parent: Node) -> str:
        """Tell how a score that is passed up compares with the parent's best so far."""
        facts = {"move": node.move, "score": score_text(node)}
        before = parent.best_child(node.settled_at)
        if before is None:
            return self._say("first", parent, **facts)
        verdict = "better" if parent.best_child(node.passed_at) == node else "no_better"
        return self._say(f"{verdict}_{role(parent)}", parent, best=score_text(before), **facts)

    def _against_window(self, node: Node, parent: Node) -> str:
        """Tell whether a score that is passed up moves the parent's alpha or beta.

        It is not compared with the best so far, because both may be only bounds.
        """
        own = 0 if parent.is_max else 1  # MAX raises alpha, and MIN lowers beta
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
        """Tell how a node with no children got its score."""
        outcome = node.position.outcome
        if node.from_table:
            return self._say("table", node, mirror=mirror_text(self._translate, node))
        if outcome is None:
            return self._say("horizon" if node.at_horizon else "stopped", node)
        if outcome.winner is None:
            return self._say("draw", node)
        won = outcome.winner == node.trace.position.turn
        line = "losing_line" if rules_of(node.position).line_loses else "line"
        result = "win" if won else "loss"
        usual_score = WIN_SCORE - node.depth if won else node.depth - WIN_SCORE
        scoring = f"sum_{result}" if node.score == usual_score else "no_sum"  # it may be edited
        return f"{self._say(f'{line}_{result}', node)} {self._say(scoring, node, win=WIN_SCORE)}"

    def _settled(self, node: Node) -> str:
        """Tell how a node got its score from its children."""
        best = node.best_child()
        if best is None or best.score != node.score:
            return self._say("unusual", node)
        if node.skipped and (source := node.limit_source):
            return self._cut_off(node, source)
        if node.skipped:
            return self._say("unusual", node)
        return self._say("bound" if node.bound else f"done_{role(node)}", node)

    def _cut_off(self, node: Node, source: Node) -> str:
        """Tell why a node's other moves are skipped: `source` is as good for the other side."""
        return self._say(
            f"cut_{role(node)}",
            node,
            comparison=cut_off_text(node),
            move=node.children[-1].move,
            value=signed(node.score),
            limit=signed(source.score),
            better=source.move,
            worse=node.path[source.depth].move,
            skipped=self._translate.plural("narration.skipped", len(node.skipped)),
        )

    def _end(self, root: Node) -> str:
        """Tell which move the search chose."""
        # The children are asked, since the root notes no move if edited scores pass its infinity.
        score = max(child.score for child in root.children)
        equals = [child.move for child in root.children if child.score == score]
        move = root.move if root.move in equals else equals[0]
        end = self._say("end", root, move=move, worth=self._worth(root.trace, move, score))
        if root.trace.prunes:
            key = "narration.end_pruned" if root.trace.first_cut_off else "narration.end_unpruned"
            return f"{end} {self._translate(key)}"
        if len(equals) > 1 and equals[0] == move:
            return f"{end} {self._translate('narration.end_tied', count=len(equals))}"
        return end

    def _worth(self, trace: SearchTrace, move: str, score: int) -> str:
        """Return a first move's score with its meaning, as in "+7 (win in 2)".

        A student may have edited the scoring. So the meaning is given only if it agrees with the
        move's true value, which is found without `_minimax.pyx`.
        """
        value = values_by_search(rules_of(trace.position), state_of(trace.position))[move]
        seen = limit_to_horizon(trace.horizon, value)
        if value_of_score(score) != seen:
            return signed(score)
        if trace.horizon and seen == DRAW:
            return f"{signed(score)} ({self._translate('narration.undecided')})"
        return f"{signed(score)} ({value_text(self._translate, value).lower()})"

    def _say(self, key: str, node: Node, /, **details: object) -> str:
        """Return an entry of [narration], filled in with `details` and with the facts of `node`."""
        facts = {"role": role(node), "depth": node.depth, "score": score_text(node)}
        return self._voice.say(f"narration.{key}", node.position.turn, **facts | details)
