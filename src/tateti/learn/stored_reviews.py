"""A game is judged once: its judgement is kept in the library, as JSON."""

import json
from functools import partial

from tateti.background import StopSignal
from tateti.game.game import Game
from tateti.learn.mistakes import Judgement, Mistake, Report, ignore_progress, judge_game
from tateti.players.ratings import RatedMove
from tateti.saving.practice import keep_review, read_review
from tateti.saving.storage import Storage

_VERSION = 1  # a judgement of any other version is made again


def judgement_of(
    game: Game, storage: Storage, stop: StopSignal, report: Report = ignore_progress
) -> Judgement:
    """Return the judgement that is kept for a game. If none is, judge the game and keep that.

    It uses the disk, and raises StoppedError soon after `stop` is set.
    """
    saved = game.as_saved
    text = storage.ask(partial(read_review, game=saved), None)
    if text and (judgement := _read(text, game)):
        return judgement
    judgement = judge_game(game, stop, report)
    storage.write(partial(keep_review, game=saved, review=_written(judgement, game)))
    return judgement


def _written(judgement: Judgement, game: Game) -> str:
    mistakes = [
        {"ply": one.ply, "better": one.better, "ratings": list(one.ratings.values())}
        for one in judgement.mistakes.values()
    ]
    fields = {"version": _VERSION, "winner": game.winner, "chances": judgement.chances}
    return json.dumps({**fields, "lost_after": judgement.lost_after, "mistakes": mistakes})


def _read(text: str, game: Game) -> Judgement | None:
    """Return the judgement in a text, or None if it is not one of this game in this version."""
    try:
        fields = json.loads(text)
        is_of_this_game = (fields["winner"], len(fields["chances"])) == (
            game.winner,
            game.played + 1,
        )
        if fields["version"] != _VERSION or not is_of_this_game:
            return None
        mistakes = {}
        for one in fields["mistakes"]:
            ply, rated = one["ply"], [RatedMove(*rating) for rating in one["ratings"]]
            ratings = {rating.move: rating._replace(line=tuple(rating.line)) for rating in rated}
            position, move = game.positions[ply - 1], game.moves[ply - 1]
            if not {move, one["better"]} <= set(ratings) == set(position.legal_moves):
                return None
            mistakes[ply] = Mistake(ply, position, move, one["better"], ratings)
        return Judgement(fields["chances"], mistakes, fields["lost_after"])
    except (LookupError, TypeError, ValueError):
        return None
