"""Why the computer made a move: what its level saw, how it chose, and what it could not see."""

from typing import NamedTuple

from tateti.learn.narration import seen_text, worth_text
from tateti.learn.phrases import level_name, value_text
from tateti.learn.recording import Recording
from tateti.learn.truth import stands_for, true_values, within
from tateti.play.game import Game
from tateti.play.settings import Settings
from tateti.players.base import NEVER_STOP, Stop
from tateti.players.history import History
from tateti.players.levels import Level, Weighing
from tateti.position import Position, rules_of
from tateti.rules.results import Value, best_moves
from tateti.text.language import Language


class Why(NamedTuple):
    position: Position  # before the move
    move: str
    player: str  # a level's name, or a guest program's
    weighing: Weighing | None  # None for a guest, whose reasons are its own
    horizon: int | None  # None if it hid nothing
    values: dict[str, Value]  # the true ones, in this game
    scores: dict[str, int]  # minimax's, where there is a tree

    @property
    def reason(self) -> str:
        if self.weighing is None:
            return "guest"
        if self.move not in self.weighing.candidates:
            return "not_its_move"
        if len(self.position.legal_moves) == 1:
            return "forced"
        if len(self.weighing.best) == 1:
            return "only_best"
        return "traps" if len(self.weighing.candidates) < len(self.weighing.best) else "random"

    @property
    def scoring_edited(self) -> bool:
        return not all(
            stands_for(score, self.values[move], self.horizon)
            for move, score in self.scores.items()
        )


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
    if not rules_of(position).has_tree:
        return Why(position, move, player.name, weighing, horizon, history.values(), {})
    recording = Recording(position, "minimax", horizon)
    scores = {child.move: child.score for child in recording.root.children}
    values = true_values(position)
    return Why(position, move, player.name, weighing, recording.horizon, values, scores)


def chooser_name(words: Language, why: Why) -> str:
    return level_name(words, why.position.rules, why.player) if why.weighing else why.player


def why_lines(words: Language, settings: Settings, why: Why) -> list[str]:
    """One or two short paragraphs."""
    teller = _Teller(words, why)
    if why.weighing is None:
        return [teller.say("guest"), teller.verdict()]
    if why.reason == "not_its_move":
        return [teller.say("not_its_move", why.weighing.candidates), teller.verdict()]
    if why.reason == "forced":
        return [teller.say("forced")]
    seen = list(filter(None, [teller.view(why.weighing), teller.choice(why.weighing)]))
    return [" ".join(seen), unseen] if (unseen := teller.unseen()) else seen


class _Teller:
    def __init__(self, words: Language, why: Why) -> None:
        self._words = words
        self._why = why

    def say(self, key: str, moves: list[str] | None = None, /, **details: object) -> str:
        words, why = self._words, self._why
        *others, last = moves or [""]
        listed = words("why.list", others=", ".join(others), last=last) if others else last
        name = chooser_name(words, why)
        return words(f"why.{key}", name=name, move=why.move, moves=listed, **details)

    def view(self, weighing: Weighing) -> str:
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

    def choice(self, weighing: Weighing) -> str:
        """How it broke a tie."""
        reason, candidates = self._why.reason, weighing.candidates
        if reason == "traps":
            return self.say("trap" if len(candidates) == 1 else "traps", candidates)
        return self.say("random") if reason == "random" else ""

    def unseen(self) -> str:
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
