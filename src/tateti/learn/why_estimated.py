"""The reasons for a move in a game too large to solve. Only a proof is called certain."""

from tateti.learn.phrases import outlook_text
from tateti.learn.why_facts import Teller
from tateti.players.levels import Weighing

_FEW = 3  # other moves worth naming
_LONGEST_LINE = 8


class EstimateTeller(Teller):
    def reasons(self, weighing: Weighing) -> list[str]:
        rated_all = len(weighing.outlooks) == len(self._why.outlooks)
        others = self._others("others" if rated_all else "others_quickly")
        return [self._choice(weighing), others, self._search(weighing)]

    def verdict(self) -> str:
        """How good a move seems, whoever chose it."""
        own = self.say("quick_look", worth=self._worth(self._why.move))
        return f"{own} {self._others('others')}".strip()

    def _choice(self, weighing: Weighing) -> str:
        why, count = self._why, len(weighing.candidates)
        key = {"only_best": "rated_best", "random": "rated_equal"}.get(why.reason, "good_enough")
        if key == "good_enough" and count == len(why.outlooks):
            key = "any_move"
        return self.say(key, worth=self._worth(why.move), count=count, total=len(why.outlooks))

    def _others(self, key: str) -> str:
        others = [move for move in self._why.outlooks if move != self._why.move][:_FEW]
        rated = ", ".join(f"{move} ({self._worth(move)})" for move in others)
        return self.say(key, rated=rated) if others else ""

    def _search(self, weighing: Weighing) -> str:
        words, played = self._words, weighing.outlooks[self._why.move]
        nodes = sum(outlook.nodes for outlook in weighing.outlooks.values())
        positions = words.counted("explorer.positions", nodes)
        reach = self.say("depth", depth=played.depth, positions=positions)
        line = played.line[: min(played.depth, _LONGEST_LINE)]
        return f"{reach} {self.say('expects', line=', '.join(line))}" if len(line) > 1 else reach

    def _worth(self, move: str) -> str:
        return outlook_text(self._words, self._why.outlooks[move]).lower()
