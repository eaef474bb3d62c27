"""A game is judged once: its judgement is kept in the library, as JSON."""

import json
from functools import partial
from weakref import WeakKeyDictionary

from tateti.background import StopSignal
from tateti.game.game import Game
from tateti.learn.mistakes import Judgement, Mistake, Report, judge_game
from tateti.players.ratings import RatedMove
from tateti.saving.practice import keep_review, read_review
from tateti.saving.storage import Storage

_VERSION = 2  # a judgement of any other version is made again

# The library has no place for a game that was only watched, so a window's latest is kept here too.
_latest: WeakKeyDictionary[Storage, str] = WeakKeyDictionary()


def judgement_of(
    game: Game, storage: Storage, stop: StopSignal, report: Report | None = None
) -> Judgement:
    """Return the judgement that is kept for a game. If none is, judge the game and keep that.

    It uses the disk, and raises StoppedError soon after `stop` is set.
    """
    # The first line of the text says what was judged, and the rest is the judgement.
    heading = f"{_VERSION} {game.start!r} {' '.join(game.standing_moves)} {game.winner}\n"
    for text in (_latest.get(storage), storage.ask(partial(read_review, game=game.as_saved), None)):
        if text and text.startswith(heading):
            return _from_json(text.removeprefix(heading), game)
    judgement = judge_game(game, stop, report)
    _latest[storage] = text = heading + _as_json(judgement)
    storage.write(partial(keep_review, game=game.as_saved, review=text))
    return judgement


def _as_json(judgement: Judgement) -> str:
    """Return a judgement as JSON, without what the game's own moves tell."""
    chances, mistakes, lost_after = judgement
    rows = [(one.ply, one.better, list(one.ratings.values())) for one in mistakes.values()]
    return json.dumps([chances, rows, lost_after])


def _from_json(text: str, game: Game) -> Judgement:
    """Return the judgement of this game that `_as_json` wrote."""
    (chances, rows, lost_after), mistakes = json.loads(text), {}
    for ply, better, fields in rows:
        rated = [RatedMove(*one) for one in fields]
        ratings = {rating.move: rating._replace(line=tuple(rating.line)) for rating in rated}
        mistakes[ply] = Mistake(ply, game.positions[ply - 1], game.moves[ply - 1], better, ratings)
    return Judgement(chances, mistakes, lost_after)
