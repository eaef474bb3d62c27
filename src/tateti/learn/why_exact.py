"""The reasons for a move in a solved game."""

from tateti.learn.node_text import seen_text, worth_text
from tateti.learn.phrases import value_text
from tateti.learn.why_facts import Teller
from tateti.players.levels import Weighing
from tateti.rules.results import Value, best_moves, within


class ExactTeller(Teller):
    def reasons(self, weighing: Weighing) -> list[str]:
        seen = list(filter(None, [self._view(weighing), self._choice(weighing)]))
        return [" ".join(seen), unseen] if (unseen := self._unseen()) else seen

    def _view(self, weighing: Weighing) -> str:
        """What the level saw."""
        why, best = self._why, weighing.best
        value, others = why.values[why.move], [move for move in why.values if move not in best]
        if why.scores:
            worth = worth_text(self._words, why.scores[why.move], value, why.horizon)
        else:
            worth = seen_text(self._words, value, why.horizon)
        kind = "all_equal" if not others else "only_best" if len(best) == 1 else "tie"
        parts = [self._reach(), self.say(kind, best, worth=worth, count=len(best))]
        if not why.scoring_edited:
            parts.append(self._losses(others))
        return " ".join(filter(None, parts))

    def _reach(self) -> str:
        horizon = self._why.horizon
        key = "reach_one" if horizon == 1 else "reach_many"
        return self.say(key, count=horizon) if horizon else ""

    def _losses(self, others: list[str]) -> str:
        why = self._why
        lost = {move for move, v in why.values.items() if within(why.horizon, v).result == "loss"}
        if why.move in lost:
            return self.say("all_lose_later" if others else "all_lose")
        return self.say("others_lose") if others and lost.issuperset(others) else ""

    def _choice(self, weighing: Weighing) -> str:
        """How it broke a tie."""
        reason, candidates = self._why.reason, weighing.candidates
        if reason == "traps":
            return self.say("trap" if len(candidates) == 1 else "traps", candidates)
        return self.say("random") if reason == "random" else ""

    def _unseen(self) -> str:
        """What it did not know."""
        why = self._why
        if why.scoring_edited:
            return self.say("edited")
        better = best_moves(why.values)[0]
        played, best = why.values[why.move], why.values[better]
        if played.result == "loss" and within(why.horizon, played) != played:
            if best.result == "loss":
                return self.say("beyond_all_lose")
            return self.say("beyond_loss", value=self._value(played), **self._instead(better))
        if played.result != best.result:
            return self.say("beyond_win", **self._instead(better))
        return ""

    def verdict(self) -> str:
        """How good a move was, whoever chose it."""
        why, best = self._why, best_moves(self._why.values)
        key = "was_best" if why.move in best else "was_worse"
        return self.say(key, value=self._value(why.values[why.move]), **self._instead(best[0]))

    def _instead(self, move: str) -> dict[str, str]:
        return {"better": move, "better_value": self._value(self._why.values[move])}

    def _value(self, value: Value) -> str:
        return value_text(self._words, value).lower()
