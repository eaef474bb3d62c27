"""The reasons for a move in a game too large to solve. Only a proof is called certain."""

from tateti.learn.phrases import outlook_text
from tateti.learn.why_facts import Teller
from tateti.players.levels import Weighing

_LONGEST_LINE = 8


class EstimateTeller(Teller):
    def reasons(self, weighing: Weighing) -> list[str]:
        return [self._choice(weighing), self._others(), self._search(weighing)]

    def verdict(self) -> str:
        """How good a move seems, whoever chose it."""
        own = self.say("quick_look", worth=self._worth(self._why.move))
        return f"{own} {self._others()}".strip()

    def _choice(self, weighing: Weighing) -> str:
        why, count = self._why, len(weighing.candidates)
        key = {"only_best": "rated_best", "random": "rated_equal"}.get(why.reason, "good_enough")
        if key == "good_enough" and count == len(why.outlooks):
            key = "any_move"
        return self.say(key, worth=self._worth(why.move), count=count, total=len(why.outlooks))

    def _others(self) -> str:
        """Figures from searches of different sizes cannot be compared, so only one's are given."""
        why, others = self._why, self._why.runners_up
        if not others:
            return ""
        if why.weighing and len(why.weighing.outlooks) < len(why.outlooks):
            return self.say("others_quickly", others)
        rated = ", ".join(f"{move} ({self._worth(move)})" for move in others)
        return self.say("others", rated=rated)

    def _search(self, weighing: Weighing) -> str:
        words, played = self._words, weighing.outlooks[self._why.move]
        nodes = sum(outlook.nodes for outlook in weighing.outlooks.values())
        positions = words.counted("explorer.positions", nodes)
        reach = self.say("depth", depth=played.depth, positions=positions)
        line = played.line[: min(played.depth, _LONGEST_LINE)]
        return f"{reach} {self.say('expects', line=', '.join(line))}" if len(line) > 1 else reach

    def _worth(self, move: str) -> str:
        return outlook_text(self._words, self._why.outlooks[move]).lower()
