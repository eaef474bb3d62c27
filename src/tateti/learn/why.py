"""The answer to "Why that move?": what the computer saw, how it chose, and what it missed.

`explain_move` weighs the position again, just as the computer did, and `why_lines` puts the result
into words. In a game that is too large to solve, only what is proven is called certain.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.game import Game
from tateti.game.phrases import level_name, value_text
from tateti.learn import reasons
from tateti.learn.narration import seen_text, worth_text
from tateti.learn.reasons import CLEARLY_WORSE, Reason
from tateti.learn.tactics import drawn_states
from tateti.learn.trace import SearchTrace
from tateti.learn.true_values import score_matches_value, true_values
from tateti.learn.voice import Voice
from tateti.players.base import History
from tateti.players.levels import STEPS, Level, Shortlist
from tateti.players.ratings import RatedMove, best_rated, rate_moves
from tateti.position import Position, rules_of
from tateti.rules.results import Value, best_moves, limit_to_horizon
from tateti.text.language import Translator

_MOST_RUNNERS_UP = 3


class MoveExplanation(NamedTuple):
    """What is known about a move that a level of the computer made, or a student's program."""

    position: Position  # before the move
    move: str
    player: str  # the name of the level, or of the program
    shortlist: Shortlist | None  # None for a program, whose reasons only it knows
    horizon: int | None = None  # how many plies the level saw, or None if it saw to the end
    values: Mapping[str, Value] = {}  # each move's true value, if the game is solved
    scores: Mapping[str, int] = {}  # minimax's score for each move, if there is a tree
    estimates: Mapping[str, RatedMove] = {}  # each move's estimate, if the game is not solved
    looked_closer: bool = False  # True if all those come from a closer look than the level took
    on_the_board: Reason | None = None  # what the move does, or what is wrong with it

    @property
    def reason(self) -> str:
        """One word for how the move was chosen, such as "only_best" or "random"."""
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
        """The ratings to show on the board: the exact ones, or else those that the text gives."""
        if self.values:
            return {move: RatedMove.exact(move, value) for move, value in self.values.items()}
        if self.shortlist is None or self.looked_closer:
            return self.estimates
        return self.shortlist.estimates

    @property
    def noticed(self) -> list[str]:
        """The legal moves that its player noticed. Only a low step of the ladder misses any."""
        overlooked = self.shortlist.overlooked if self.shortlist else ()
        return [move for move in self.position.legal_moves if move not in overlooked]

    @property
    def wins_now(self) -> bool:
        outcome = self.position.play(self.move).outcome
        return outcome is not None and outcome.winner == self.position.turn

    @property
    def runners_up(self) -> list[str]:
        """In Ultimate, the best few of the other moves, if the board shows their figures."""
        others = [move for move in self.estimates if move != self.move]
        return others[:_MOST_RUNNERS_UP] if len(self.ratings) == len(self.estimates) else []

    @property
    def scoring_edited(self) -> bool:
        """True if a score is not the usual one, because a student has edited `_minimax.pyx`."""
        return not all(
            score_matches_value(score, self.values[move], self.horizon)
            for move, score in self.scores.items()
        )


def chooser_name(translate: Translator, why: MoveExplanation) -> str:
    """Return the name of the level or of the program that made the move."""
    return level_name(translate, why.position.rules, why.player) if why.shortlist else why.player


def last_computer_move(game: Game) -> int | None:
    """Return the number, from 1, of the last move that no person made, if there is one."""
    numbers = range(game.played, 0, -1)
    return next((n for n in numbers if not game.is_person(game.positions[n - 1].turn)), None)


def explain_move(game: Game, number: int, stop: StopSignal = NEVER_STOP) -> MoveExplanation:
    """Weigh again the position before the move with this number, from 1, as its player did.

    Raises ValueError if a person made the move, and StoppedError soon after `stop` is set.
    """
    history = History.of(*game.positions[:number])
    position, move = history.position, game.moves[number - 1]
    player = game.seats[position.turn].player
    if player is None:
        raise ValueError(f"move {number} was a person's")
    shortlist, horizon = None, None
    if isinstance(player, Level):
        shortlist, horizon = player.shortlist(history, stop), player.horizon
    why = MoveExplanation(position, move, player.name, shortlist)
    rules = rules_of(position)
    if not rules.solved:
        why = _with_estimates(why, stop)
        return why._replace(on_the_board=_estimated_reason(why))
    if rules.has_tree:
        trace = SearchTrace(position, "minimax", horizon)
        scores = {child.move: child.score for child in trace.root.children}
        why = why._replace(horizon=trace.horizon, values=true_values(position), scores=scores)
    else:
        why = why._replace(horizon=horizon, values=history.values())
    reason = reasons.explain_move(position, move, why.ratings, drawn_states(history))
    return why._replace(on_the_board=reason)


def _with_estimates(why: MoveExplanation, stop: StopSignal) -> MoveExplanation:
    """Give every move an estimate: the level's own, or a quick one if the level made none.

    A low step saw less than a quick look does, so then all the estimates are the quick ones.
    """
    own = dict(why.shortlist.estimates) if why.shortlist else {}
    if len(own) == len(why.position.legal_moves):
        return why._replace(estimates=own)
    quick = rate_moves(History.of(why.position), stop, quickly=True)
    quick_nodes = max(rating.nodes for rating in quick.values())
    saw_less = any(not rating.proven and rating.nodes < quick_nodes for rating in own.values())
    if saw_less or len(why.noticed) < len(quick):
        return why._replace(estimates=quick, looked_closer=True)
    return why._replace(estimates=quick | own)


def _estimated_reason(why: MoveExplanation) -> Reason:
    own, best = why.estimates[why.move], best_rated(why.estimates.values())
    # A quick look at another move cannot overrule a level that searched this one more deeply.
    looked_deeper = best.move not in why.ratings and own.nodes > best.nodes
    if looked_deeper and not (best.proven or own.proven):
        return reasons.explain_choice(why.position, why.move, why.estimates)
    return reasons.explain_move(why.position, why.move, why.estimates)


def why_lines(voice: Voice, why: MoveExplanation) -> list[str]:
    """Return the explanation as a few short paragraphs. The first is the reason on the board."""
    assert why.on_the_board is not None
    return [why.on_the_board.describe(voice), *_how_it_chose(voice.translate, why)]


def _how_it_chose(translate: Translator, why: MoveExplanation) -> list[str]:
    teller = EstimateTeller(translate, why) if why.estimates else ExactTeller(translate, why)
    if why.estimates and why.wins_now:
        return []
    if why.shortlist is None:
        return [teller.say("guest"), teller.verdict()]
    if why.reason == "not_its_move":
        return [teller.say("not_its_move"), teller.verdict()]
    if why.reason == "forced":
        return []
    return teller.reasons(why.shortlist)


class Teller:
    """Makes sentences about one move, from the [why] section of the catalogues."""

    def __init__(self, translate: Translator, why: MoveExplanation) -> None:
        self._translate = translate
        self._why = why

    def say(self, key: str, moves: Sequence[str] = ("",), /, **details: object) -> str:
        """Return one entry, with {name} and {move} filled in, and `moves` as "a1, b2 and c3"."""
        translate, why = self._translate, self._why
        *others, last = moves
        listed = translate("why.list", others=", ".join(others), last=last) if others else last
        name = chooser_name(translate, why)
        if why.shortlist and why.player in STEPS:  # in Spanish, each entry already says "el nivel"
            name = translate("why.step", step=why.player)
        return translate(f"why.{key}", name=name, move=why.move, moves=listed, **details)


class ExactTeller(Teller):
    """Words the explanation of a move in a solved game."""

    def reasons(self, shortlist: Shortlist) -> list[str]:
        """Return paragraphs on what the level saw, how it broke a tie, and what it missed."""
        seen = [text for text in (self._what_it_saw(shortlist), self._tie_break(shortlist)) if text]
        missed = self._what_it_missed()
        return [" ".join(seen), missed] if missed else seen

    def _what_it_saw(self, shortlist: Shortlist) -> str:
        why, best = self._why, shortlist.best
        value, others = why.values[why.move], [move for move in why.values if move not in best]
        if why.scores:
            worth = worth_text(self._translate, why.scores[why.move], value, why.horizon)
        else:
            worth = seen_text(self._translate, value, why.horizon)
        if shortlist.overlooked:
            return self._what_it_noticed(best, worth)
        kind = "all_equal"
        if others:
            kind = "only_best" if len(best) == 1 else "tie"
        parts = [self._reach(), self.say(kind, best, worth=worth, count=len(best))]
        if not why.scoring_edited:
            parts.append(self._losses(others))
        return " ".join(filter(None, parts))

    def _what_it_noticed(self, best: list[str], worth: str) -> str:
        """Say which moves a low step noticed, and which of those came out best."""
        noticed = self._why.noticed
        if len(noticed) == 1:
            return self.say("noticed_one")
        kind = "best_noticed" if len(best) == 1 else "tie_noticed"
        parts = [self._reach(), self.say("noticed", noticed), self.say(kind, best, worth=worth)]
        return " ".join(filter(None, parts))

    def _reach(self) -> str:
        """Say how far the level looks, or nothing if it sees to the end."""
        horizon = self._why.horizon
        key = "reach_one" if horizon == 1 else "reach_many"
        return self.say(key, count=horizon) if horizon else ""

    def _losses(self, others: list[str]) -> str:
        """Say so if the level saw that every move loses, or that all the `others` do."""
        why = self._why
        seen = {move: limit_to_horizon(why.horizon, value) for move, value in why.values.items()}
        lost = {move for move, value in seen.items() if value.result == "loss"}
        if why.move in lost:
            return self.say("all_lose_later" if others else "all_lose")
        return self.say("others_lose") if others and lost.issuperset(others) else ""

    def _tie_break(self, shortlist: Shortlist) -> str:
        """Say how the level chose among equal moves, or nothing if there was no tie."""
        reason, candidates = self._why.reason, shortlist.candidates
        if reason == "traps":
            return self.say("trap" if len(candidates) == 1 else "traps", candidates)
        return self.say("random") if reason == "random" else ""

    def _what_it_missed(self) -> str:
        """Say which better move the level overlooked, or what lay beyond its horizon, if any."""
        why = self._why
        if why.scoring_edited:
            return self.say("edited")
        better = best_moves(why.values)[0]
        played, best = why.values[why.move], why.values[better]
        overlooked = [move for move in best_moves(why.values) if move not in why.noticed]
        if overlooked and played.result != best.result:
            return self.say("overlooked_best", **self._instead(overlooked[0]))
        if played.result == "loss" and limit_to_horizon(why.horizon, played) != played:
            if best.result == "loss":
                return self.say("beyond_all_lose")
            return self.say("beyond_loss", value=self._value(played), **self._instead(better))
        if played.result != best.result:
            return self.say("beyond_win", **self._instead(better))
        return ""

    def verdict(self) -> str:
        """Say how good the move was, without saying why it was chosen."""
        why, best = self._why, best_moves(self._why.values)
        key = "was_best" if why.move in best else "was_worse"
        return self.say(key, value=self._value(why.values[why.move]), **self._instead(best[0]))

    def _instead(self, move: str) -> dict[str, str]:
        """Return the details for a sentence that names `move` as the better one."""
        return {"better": move, "better_value": self._value(self._why.values[move])}

    def _value(self, value: Value) -> str:
        return value_text(self._translate, value).lower()


class EstimateTeller(Teller):
    """Words the explanation of a move in a game that is too large to solve."""

    def reasons(self, shortlist: Shortlist) -> list[str]:
        """Return a paragraph on the chances, and one on the size of the search."""
        return [f"{self._choice(shortlist)} {self._others()}".strip(), self._search(shortlist)]

    def verdict(self) -> str:
        """Say how good the move seems, without saying why it was chosen."""
        own = self.say("quick_look", worth=self._worth(self._why.move))
        return f"{own} {self._others()}".strip()

    def _choice(self, shortlist: Shortlist) -> str:
        why, count = self._why, len(shortlist.candidates)
        if why.looked_closer:
            closer_look = self.say("closer_look", worth=self._worth(why.move))
            return f"{self._choice_of_a_low_step(shortlist)} {closer_look}"
        key = {"only_best": "rated_best", "random": "rated_equal"}.get(why.reason, "good_enough")
        if key == "good_enough" and count == len(why.estimates):
            key = "any_move"
        return self.say(key, worth=self._worth(why.move), count=count, total=len(why.estimates))

    def _choice_of_a_low_step(self, shortlist: Shortlist) -> str:
        why = self._why
        if not shortlist.overlooked:
            return self.say("short_search")
        if len(why.noticed) == 1:
            return self.say("noticed_one")
        choice = self.say("noticed_some", count=len(why.noticed), total=len(why.estimates))
        best = best_rated(why.estimates.values()).move
        lead = why.estimates[best].chance - why.estimates[why.move].chance
        missed_the_best = best not in why.noticed and lead >= CLEARLY_WORSE
        return f"{choice} {self.say('overlooked', better=best)}" if missed_the_best else choice

    def _others(self) -> str:
        others = self._why.runners_up
        if not others:
            return ""
        rated = ", ".join(f"{move} ({self._worth(move)})" for move in others)
        return self.say("others", rated=rated)

    def _search(self, shortlist: Shortlist) -> str:
        translate, played = self._translate, shortlist.estimates[self._why.move]
        nodes = sum(rating.nodes for rating in shortlist.estimates.values())
        positions = translate.plural("explorer.positions", nodes)
        return self.say("depth", depth=played.depth, positions=positions)

    def _worth(self, move: str) -> str:
        return self._why.estimates[move].describe(self._translate).lower()
