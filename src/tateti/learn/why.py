"""The answer to "Why that move?": the reason on the board, and how the computer chose.

`explain_move` weighs the position again, just as the computer did, and `why_lines` puts that
into words. The reason itself comes from `reasons.py`, as every other does.
"""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.game import Game
from tateti.learn import reasons
from tateti.learn.reasons import Reason
from tateti.learn.tactics import Ratings, ratings_with_lines
from tateti.learn.voice import Voice
from tateti.line import Line
from tateti.players.levels import Level, Shortlist
from tateti.players.ratings import RatedMove, best_rated, rate_moves
from tateti.position import Position, rules_of
from tateti.text.language import Translator

_MOST_RUNNERS_UP = 3
_LONGEST_LIST = 56  # in characters: nine slides fit, but not all the moves of a free choice


class Why(NamedTuple):
    """What is known about a move that a level of the computer made, or a student's program."""

    position: Position  # before the move
    move: str
    reason: Reason  # what the move does, or what is wrong with it
    ratings: Ratings  # the true values or, in Ultimate, the best estimates that are at hand
    player: str  # the name of the level, or of the program
    shortlist: Shortlist | None  # None for a program, whose choice only it can explain
    horizon: int | None  # in a solved game, how many plies the level saw, if not all


def last_computer_move(game: Game) -> int | None:
    """Return the number, from 1, of the last move that no person made, if there is one."""
    numbers = range(game.played, 0, -1)
    return next((n for n in numbers if not game.is_person(game.positions[n - 1].turn)), None)


def explain_move(game: Game, number: int, stop: StopSignal = NEVER_STOP) -> Why:
    """Weigh again the position before the move with this number, from 1, as its player did.

    Raises ValueError if a person made the move, and StoppedError soon after `stop` is set.
    """
    line = Line(game.start, game.moves[: number - 1])
    position, move = line.position, game.moves[number - 1]
    player = game.seats[position.turn].player
    if player is None:
        raise ValueError(f"move {number} was a person's")
    shortlist = player.shortlist(line, stop) if isinstance(player, Level) else None
    explain, horizon = reasons.explain_move, None
    if rules_of(position).solved:
        ratings = ratings_with_lines(line, stop)
        horizon = player.horizon if isinstance(player, Level) else None
    else:
        # Each move is rated by whichever looked further: the level, or a quick search.
        quick = rate_moves(line, stop, quickly=True)
        own = shortlist.estimates.values() if shortlist else ()
        deeper = {one.move: one for one in own if one.proven or one.nodes > quick[one.move].nodes}
        ratings = quick | deeper
        # A quick look at another move cannot overrule a level that found this one the best.
        if shortlist and not shortlist.overlooked and move in shortlist.best and move in deeper:
            explain = reasons.explain_choice
    reason = explain(position, move, ratings)
    return Why(position, move, reason, ratings, player.name, shortlist, horizon)


def why_lines(voice: Voice, why: Why) -> list[str]:
    """Return two paragraphs: the reason on the board, and how the move was chosen."""
    return [why.reason.describe(voice), " ".join(_how_it_chose(voice.translate, why))]


def _how_it_chose(translate: Translator, why: Why) -> Iterator[str]:
    """Yield sentences on what the player saw, how it picked its move, and what else there was."""

    def say(key: str, moves: Sequence[str] = (), **details: object) -> str:
        listed = shorten(", ".join(moves), _LONGEST_LIST, placeholder=" …")
        return translate(f"why.{key}", name=why.player, move=why.move, moves=listed, **details)

    def worth(move: str) -> str:
        return f"{move} ({why.ratings[move].describe(translate).lower()})"

    shortlist, played = why.shortlist, why.ratings[why.move]
    if shortlist is None or why.move not in shortlist.candidates:
        yield say("not_its_move" if shortlist else "guest")
    else:
        if why.horizon:
            yield translate.plural("why.reach", why.horizon)
        if searched := shortlist.estimates.get(why.move):
            nodes = sum(rating.nodes for rating in shortlist.estimates.values())
            positions = translate.plural("explorer.positions", nodes)
            yield say("depth", positions=positions, depth=searched.depth)
        if shortlist.overlooked:
            yield say("overlooked", shortlist.overlooked)
        kind = _kind_of_choice(shortlist, played) if len(why.ratings) > 1 else "none_better"
        yield say(kind, shortlist.best, count=len(shortlist.candidates))

    others = [rating for rating in why.ratings.values() if rating.move != why.move]
    others.sort(key=lambda rating: rating.rank, reverse=True)
    if others and not played.is_exact:
        runners_up = ", ".join(worth(rating.move) for rating in others[:_MOST_RUNNERS_UP])
        yield say("others", worth=worth(why.move), others=runners_up)
    elif others and others[0].chance > played.chance:
        yield say(_cause_of_the_mistake(why), better=worth(others[0].move))


def _kind_of_choice(shortlist: Shortlist, played: RatedMove) -> str:
    """Return the key of the sentence that says how a level picked a move from its shortlist."""
    if len(shortlist.candidates) > len(shortlist.best):
        return "good_enough"
    if len(shortlist.best) == 1:  # one search of Ultimate does not tell whether others tie
        return "only_best" if played.is_exact else "none_better"
    return "traps" if len(shortlist.candidates) < len(shortlist.best) else "random"


def _cause_of_the_mistake(why: Why) -> str:
    """Return the key of the sentence that names a better move, and blames the horizon if it can."""
    played, best = why.ratings[why.move], best_rated(why.ratings.values())
    unseen = played if played.proven == "loss" else best
    was_noticed = why.shortlist is not None and best.move not in why.shortlist.overlooked
    is_beyond = was_noticed and why.horizon and unseen.depth > why.horizon
    return f"beyond_{unseen.proven}" if is_beyond else "missed"
