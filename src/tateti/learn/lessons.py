"""Lessons: a few exercises in a row, each with one sentence. `assets/lessons/` has their data."""

import tomllib
from functools import cache
from typing import NamedTuple

from tateti.learn import reasons
from tateti.learn.exercise import Exercise, FindMove, better_move
from tateti.learn.facts import IS_GOOD, facts_about
from tateti.learn.marks import Marks, Play
from tateti.learn.reasons import Reason
from tateti.learn.tactics import exact_ratings
from tateti.learn.voice import Phrase
from tateti.players.ratings import best_rated
from tateti.position import Position, boards_to_play, opponent
from tateti.rules.ultimate import place_of
from tateti.text.resources import read_asset


class LessonStep(NamedTuple):
    """One step of a lesson. `lessons.toml` says what the fields from `name` on are."""

    rules: str
    lesson: str  # a key in the catalogues' [lesson] section
    number: int  # within the lesson, from 1
    total: int  # of the lesson's steps
    name: str
    position: str
    send_to: int = 0
    theme: str = ""
    last_move: str = ""

    def exercise(self) -> Exercise:
        """Return the step as an exercise that nobody has tried yet."""
        start = Position(self.position, rules=self.rules)
        goal = Phrase(f"teach.{self.name}", start.turn)
        if self.send_to:
            exercise = _send_to(start, goal, self.send_to - 1)
        elif self.theme:
            exercise = _by_fact(start, goal, self.theme)
        else:  # a move must be as good as any, even in how soon it wins
            ratings = exact_ratings(start)
            top = best_rated(ratings.values()).rank
            best = [move for move in ratings if ratings[move].rank == top]
            exercise = better_move(start, ratings, best, goal=goal)
        if self.last_move:
            last = Play(opponent(start.turn), self.last_move)
            exercise.marks = Marks(last, sent_to=boards_to_play(start))
        lesson = Phrase(f"lesson.{self.lesson}")
        details = {"lesson": lesson, "number": self.number, "total": self.total}
        exercise.title = Phrase("exercise.step", details=details)
        return exercise


@cache
def lesson_steps(rules: str) -> tuple[LessonStep, ...]:
    """Return the steps of all the rule set's lessons, in order. It may have none."""
    return tuple(
        LessonStep(rules, lesson["name"], number, len(lesson["steps"]), **fields)
        for lesson in tomllib.loads(read_asset("lessons/lessons.toml")).get(rules, [])
        for number, fields in enumerate(lesson["steps"], 1)
    )


def _send_to(start: Position, goal: Phrase, board: int) -> FindMove:
    """Return the exercise of sending the other side to one of Ultimate's small boards."""

    def explain(move: str) -> Reason:
        marks = Marks(Play(start.turn, move), sent_to=boards_to_play(start.play(move)))
        name = reasons.board_name(marks.sent_to[0])
        return reasons.saying("line", marks, "reason.sends", board=name)

    right = [move for move in start.legal_moves if place_of(move)[1] == board]
    exercise = FindMove(start, goal, right, explain)
    exercise.goal_board = board
    return exercise


def _by_fact(start: Position, goal: Phrase, theme: str) -> FindMove:
    """Return the exercise of finding a move that has a good fact, or one that lacks a bad fact."""
    facts = {move: facts_about(start, move).get(theme) for move in start.legal_moves}
    right = [move for move, fact in facts.items() if bool(fact) == IS_GOOD[theme]]
    example = next(filter(None, facts.values()))

    def explain(move: str) -> Reason:
        return reasons.explain_fact(start, move, facts[move] or example)

    return FindMove(start, goal, right, explain)
