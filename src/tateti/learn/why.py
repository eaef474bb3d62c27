"""What there is to know about a computer's move, and the way to a sentence about it.

Why the computer made a move: what its level saw, how it chose, and what it could not see.

The reasons for a move in a solved game.

The reasons for a move in a game too large to solve. Only a proof is called certain.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.game import Game
from tateti.learn.narration import seen_text, worth_text
from tateti.learn.phrases import level_name, value_text
from tateti.learn.trace import SearchTrace
from tateti.learn.true_values import score_matches_value, true_values
from tateti.players.base import History
from tateti.players.levels import Level, Shortlist
from tateti.players.ratings import RatedMove, rate_moves
from tateti.position import Position, rules_of
from tateti.rules.results import Value, best_moves, limit_to_horizon
from tateti.text.language import Translator

# ---- What there is to know about a computer's move, and the way to a sentence about it.


_FEW = 3


class MoveExplanation(NamedTuple):
    position: Position  # before the move
    move: str
    player: str  # a level's name, or a guest program's
    shortlist: Shortlist | None  # None for a guest, whose reasons are its own
    horizon: int | None = None  # None if it hid nothing
    values: Mapping[str, Value] = {}  # the true ones in this game, if it is solved
    scores: Mapping[str, int] = {}  # minimax's, where there is a tree
    estimates: Mapping[str, RatedMove] = {}  # if it is not solved: the level's, else a quick look's

    @property
    def reason(self) -> str:
        if self.shortlist is None:
            return "guest"
        if self.move not in self.shortlist.candidates:
            return "not_its_move"
        if len(self.position.legal_moves) == 1:
            return "forced"
        if len(self.shortlist.candidates) > len(self.shortlist.best):
            return "good_enough"
        if len(self.shortlist.best) == 1:
            return "only_best"
        return "traps" if len(self.shortlist.candidates) < len(self.shortlist.best) else "random"

    @property
    def ratings(self) -> Mapping[str, RatedMove]:
        """The ratings to show on the board: the exact ones, or else those that the level saw."""
        if self.values:
            return {move: RatedMove.exact(move, value) for move, value in self.values.items()}
        return self.shortlist.estimates if self.shortlist else self.estimates

    @property
    def wins_now(self) -> bool:
        outcome = self.position.play(self.move).outcome
        return outcome is not None and outcome.winner == self.position.turn

    @property
    def runners_up(self) -> list[str]:
        """In a game that is not solved: the other moves worth naming."""
        others = [move for move in self.estimates if move != self.move]
        return [] if self.wins_now else others[:_FEW]

    @property
    def scoring_edited(self) -> bool:
        return not all(
            score_matches_value(score, self.values[move], self.horizon)
            for move, score in self.scores.items()
        )


def chooser_name(translate: Translator, why: MoveExplanation) -> str:
    return level_name(translate, why.position.rules, why.player) if why.shortlist else why.player


class Teller:
    def __init__(self, translate: Translator, why: MoveExplanation) -> None:
        self._translate = translate
        self._why = why

    def say(self, key: str, moves: Sequence[str] = ("",), /, **details: object) -> str:
        translate, why = self._translate, self._why
        *others, last = moves
        listed = translate("why.list", others=", ".join(others), last=last) if others else last
        name = chooser_name(translate, why)
        return translate(f"why.{key}", name=name, move=why.move, moves=listed, **details)


# ---- Why the computer made a move: what its level saw, how it chose, and what it could not


def last_computer_move(game: Game) -> int | None:
    """Its number, from 1, among the moves that stand."""
    numbers = range(game.played, 0, -1)
    return next((n for n in numbers if not game.is_person(game.positions[n - 1].turn)), None)


def explain_move(game: Game, number: int, stop: StopSignal = NEVER_STOP) -> MoveExplanation:
    """Weighs the position again as the level did. Raises ValueError for a person's move."""
    history, move = History.of(*game.positions[:number]), game.moves[number - 1]
    position, player = history.position, game.seats[history.position.turn]
    if player is None:
        raise ValueError(f"move {number} was a person's")
    level = player if isinstance(player, Level) else None
    shortlist, horizon = (level.shortlist(history, stop), level.horizon) if level else (None, None)
    why, rules = MoveExplanation(position, move, player.name, shortlist), rules_of(position)
    if not rules.solved:
        return why._replace(estimates=_every_estimate(why, stop))
    if not rules.has_tree:
        return why._replace(horizon=horizon, values=history.values())
    trace = SearchTrace(position, "minimax", horizon)
    scores = {child.move: child.score for child in trace.root.children}
    return why._replace(horizon=trace.horizon, values=true_values(position), scores=scores)


def _every_estimate(why: MoveExplanation, stop: StopSignal) -> dict[str, RatedMove]:
    """The level's own, and a quick look at any move that it did not rate."""
    own = dict(why.shortlist.estimates) if why.shortlist else {}
    if len(own) == len(why.position.legal_moves):
        return own
    return rate_moves(History.of(why.position), stop, quickly=True) | own


def why_lines(translate: Translator, why: MoveExplanation) -> list[str]:
    """A few short paragraphs."""
    teller = EstimateTeller(translate, why) if why.estimates else ExactTeller(translate, why)
    if why.estimates and why.wins_now:
        return [teller.say("wins_now")]
    if why.shortlist is None:
        return [teller.say("guest"), teller.verdict()]
    if why.reason == "not_its_move":
        return [teller.say("not_its_move"), teller.verdict()]
    if why.reason == "forced":
        return [teller.say("forced")]
    return teller.reasons(why.shortlist)


# ---- The reasons for a move in a solved game.


class ExactTeller(Teller):
    def reasons(self, shortlist: Shortlist) -> list[str]:
        seen = list(filter(None, [self._view(shortlist), self._choice(shortlist)]))
        return [" ".join(seen), unseen] if (unseen := self._unseen()) else seen

    def _view(self, shortlist: Shortlist) -> str:
        """What the level saw."""
        why, best = self._why, shortlist.best
        value, others = why.values[why.move], [move for move in why.values if move not in best]
        if why.scores:
            worth = worth_text(self._translate, why.scores[why.move], value, why.horizon)
        else:
            worth = seen_text(self._translate, value, why.horizon)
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
        lost = {
            move
            for move, v in why.values.items()
            if limit_to_horizon(why.horizon, v).result == "loss"
        }
        if why.move in lost:
            return self.say("all_lose_later" if others else "all_lose")
        return self.say("others_lose") if others and lost.issuperset(others) else ""

    def _choice(self, shortlist: Shortlist) -> str:
        """How it broke a tie."""
        reason, candidates = self._why.reason, shortlist.candidates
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
        if played.result == "loss" and limit_to_horizon(why.horizon, played) != played:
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
        return value_text(self._translate, value).lower()


# ---- The reasons for a move in a game too large to solve. Only a proof is called certain.


_LONGEST_LINE = 8


class EstimateTeller(Teller):
    def reasons(self, shortlist: Shortlist) -> list[str]:
        return [self._choice(shortlist), self._others(), self._search(shortlist)]

    def verdict(self) -> str:
        """How good a move seems, whoever chose it."""
        own = self.say("quick_look", worth=self._worth(self._why.move))
        return f"{own} {self._others()}".strip()

    def _choice(self, shortlist: Shortlist) -> str:
        why, count = self._why, len(shortlist.candidates)
        key = {"only_best": "rated_best", "random": "rated_equal"}.get(why.reason, "good_enough")
        if key == "good_enough" and count == len(why.estimates):
            key = "any_move"
        return self.say(key, worth=self._worth(why.move), count=count, total=len(why.estimates))

    def _others(self) -> str:
        """Figures from searches of different sizes cannot be compared, so only one's are given."""
        why, others = self._why, self._why.runners_up
        if not others:
            return ""
        if why.shortlist and len(why.shortlist.estimates) < len(why.estimates):
            return self.say("others_quickly", others)
        rated = ", ".join(f"{move} ({self._worth(move)})" for move in others)
        return self.say("others", rated=rated)

    def _search(self, shortlist: Shortlist) -> str:
        translate, played = self._translate, shortlist.estimates[self._why.move]
        nodes = sum(rating.nodes for rating in shortlist.estimates.values())
        positions = translate.plural("explorer.positions", nodes)
        reach = self.say("depth", depth=played.depth, positions=positions)
        line = played.line[: min(played.depth, _LONGEST_LINE)]
        return f"{reach} {self.say('expects', line=', '.join(line))}" if len(line) > 1 else reach

    def _worth(self, move: str) -> str:
        return self._why.estimates[move].describe(self._translate).lower()
