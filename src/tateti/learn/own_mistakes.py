"""A person's own mistakes, turned into exercises.

A missed win of a few moves is played to the end, like a puzzle. For any other mistake the person is
asked for one move, and the review's ratings judge it.
"""

import datetime
from dataclasses import replace

from tateti.game.game import Game
from tateti.learn.exercise import BetterMove, Exercise, WinIn, wins_in_time
from tateti.learn.mistakes import Judgement, Mistake
from tateti.learn.puzzles import shortest_win
from tateti.learn.tactics import exact_ratings
from tateti.players.ratings import best_rated
from tateti.saving.practice import LONGEST_PLAYED_OUT, OwnMistake


def find_own_mistakes(game: Game, judgement: Judgement, day: datetime.date) -> list[OwnMistake]:
    """Return the mistakes that people made in a game that was played on `day`."""
    people = {side: seat.name for side, seat in game.seats.items() if seat.is_person}
    if len(people) == 2 and people["X"] == people["O"]:
        del people["O"]  # two people with no names: the one who practises is on the first card

    found = []
    for mistake in judgement.mistakes.values():
        if mistake.player not in people or mistake.was_hopeless:
            continue
        mistake = _without_its_past(mistake)
        position, played, better = mistake.position, mistake.move, mistake.better_moves
        win_in, better = _short_win(mistake) or (0, better)
        if played not in better:
            person, ply, ratings = people[mistake.player], mistake.ply, mistake.ratings
            found.append(OwnMistake(person, day, ply, position, played, better, ratings, win_in))
    return found


def exercise_for(mistake: OwnMistake) -> Exercise:
    """Return the exercise of doing better than the mistake."""
    if mistake.win_in:
        return WinIn(mistake.position, mistake.win_in, mistake.played)
    return BetterMove(mistake.position, mistake.ratings, mistake.better, mistake.played)


def _without_its_past(mistake: Mistake) -> Mistake:
    """Rate a mistake as its position alone shows it. In the game, repetition may have counted."""
    if not mistake.got.is_exact:
        return mistake
    ratings = exact_ratings(mistake.position, frozenset())
    return replace(mistake, better=best_rated(ratings.values()).move, ratings=ratings)


def _short_win(mistake: Mistake) -> tuple[int, tuple[str, ...]] | None:
    """Return the length of the win that was missed, and the moves that begin it, if it is short."""
    position = mistake.position
    if mistake.could_have.proven != "win":
        return None
    length = shortest_win(position, LONGEST_PLAYED_OUT)
    if length is None:
        return None
    moves = [move for move in position.legal_moves if wins_in_time(position, move, length - 1)]
    return length, tuple(moves)
