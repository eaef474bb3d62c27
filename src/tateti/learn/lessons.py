"""Lessons: a few exercises in a row, each with one sentence. `assets/lessons/` has their data."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from tateti.background import StopSignal
from tateti.learn import reasons, tactics
from tateti.learn.exercise import BetterMove, Exercise, Turn
from tateti.learn.facts import IS_GOOD, facts_about
from tateti.learn.marks import Marks, Play
from tateti.learn.voice import Voice
from tateti.players.ratings import best_rated
from tateti.position import Position, boards_to_play, opponent
from tateti.rules.ultimate import place_of
from tateti.text.resources import read_asset


class Step(NamedTuple):
    """One exercise of a lesson."""

    lesson: str  # a key in the catalogues' [lesson] section
    name: str  # a key in their [teach] section
    number: int  # within the lesson, from 1
    total: int  # of the lesson's steps
    exercise: Exercise


@cache
def lesson_steps(rules: str) -> tuple[Step, ...]:
    """Return the steps of all the rule set's lessons, in order. It may have none."""
    steps = []
    for lesson in tomllib.loads(read_asset("lessons/lessons.toml")).get(rules, []):
        for number, data in enumerate(lesson["steps"], 1):
            exercise = _exercise(Position(data["position"], rules=rules), data)
            steps.append(Step(lesson["name"], data["name"], number, len(lesson["steps"]), exercise))
    return tuple(steps)


def _exercise(position: Position, data: dict[str, Any]) -> Exercise:
    sentence = f"teach.{data['name']}"
    exercise: Exercise
    if "send_to" in data:
        exercise = _SendTo(position, sentence, data["send_to"] - 1)
    elif "theme" in data:
        exercise = _ByFact(position, sentence, data["theme"])
    else:
        exercise = _BestMove(position, sentence)
    if last_move := data.get("last_move"):
        exercise.last_move = last_move
        exercise.marks = _sending(opponent(position.turn), last_move, position)
    return exercise


def _sending(side: str, move: str, after: Position) -> Marks:
    """Mark where a move has sent the other side."""
    return Marks(Play(side, move), sent_to=boards_to_play(after))


class _BestMove(BetterMove):
    """In a solved game: find a move that is as good as any, even in how soon it wins."""

    def __init__(self, position: Position, sentence: str) -> None:
        ratings = tactics.exact_ratings(position, frozenset())
        top = best_rated(ratings.values()).rank
        super().__init__(position, ratings, [move for move in ratings if ratings[move].rank == top])
        self._sentence = sentence

    def goal(self, voice: Voice) -> str:
        return voice.say(self._sentence, self.position.turn)


class _ByRule(Exercise):
    """In Ultimate: find a move of some kind. The rules alone judge it, with no search."""

    def __init__(self, position: Position, sentence: str, right: list[str]) -> None:
        super().__init__(position)
        self._sentence, self._right = sentence, right

    def goal(self, voice: Voice) -> str:
        return voice.say(self._sentence, self.position.turn)

    def answer(self, before: Position, moves_left: int) -> str:
        return self._right[0]


class _SendTo(_ByRule):
    """Send the other side to one small board."""

    def __init__(self, position: Position, sentence: str, board: int) -> None:
        right = [move for move in position.legal_moves if place_of(move)[1] == board]
        super().__init__(position, sentence, right)
        self.goal_board = board

    def judge(self, before: Position, move: str, moves_left: int, stop: StopSignal) -> Turn:
        marks = _sending(before.turn, move, before.play(move))
        return Turn(before, move, move in self._right, reasons.explain_sending(before, marks))


class _ByFact(_ByRule):
    """Make a move of which a good fact is true, or one of which a bad fact is not."""

    def __init__(self, position: Position, sentence: str, theme: str) -> None:
        facts = {move: facts_about(position, move) for move in position.legal_moves}
        self._facts = {move: found[theme] for move, found in facts.items() if theme in found}
        self._is_good = IS_GOOD[theme]
        right = [move for move in facts if (move in self._facts) == self._is_good]
        super().__init__(position, sentence, right)

    def judge(self, before: Position, move: str, moves_left: int, stop: StopSignal) -> Turn:
        example = next(iter(self._facts.values()))
        if move in self._facts:
            reason = reasons.explain_fact(before, self._facts[move])
        elif self._is_good:
            reason = reasons.explain_missed(before, move, example)
        else:
            reason = reasons.explain_safer(before, move, example)
        return Turn(before, move, move in self._right, reason)
