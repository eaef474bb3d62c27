"""A hint: one of the best moves, with a true reason for it."""

from tateti.background import NEVER_STOP, StopSignal
from tateti.learn.reasons import Reason, explain_choice, with_worth
from tateti.learn.tactics import natural_best, ratings_with_lines
from tateti.learn.voice import Voice
from tateti.line import Line
from tateti.players.ratings import best_rated
from tateti.text.language import LowercasePhrase


def find_hint(line: Line, stop: StopSignal = NEVER_STOP) -> Reason:
    """Return a hint for the side to move. It rates the moves as Values does, so the two agree."""
    position, ratings = line.position, ratings_with_lines(line, stop)
    best = best_rated(ratings.values())
    if best.is_exact:
        best = natural_best(position, ratings)
    return with_worth(explain_choice(position, best.move, ratings), best)


def hint_text(voice: Voice, hint: Reason) -> str:
    """Return a hint in words for the game's board, which marks the moves but names no cell."""
    move, rival = (voice.translate(f"reason.{key}") for key in ("this_move", "marked_move"))
    return hint.describe(voice, move=LowercasePhrase(move), rival=LowercasePhrase(rival))
