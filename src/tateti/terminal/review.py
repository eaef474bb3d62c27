"""`tateti review`, which finds the mistakes in each game of a file."""

import json

from tateti.command_line.options import ReviewOptions
from tateti.command_line.output import print_result
from tateti.errors import UsageError
from tateti.game import phrases
from tateti.game.game import Game
from tateti.game.pgn import result_of
from tateti.learn.mistakes import Judgement, judge_game
from tateti.learn.review_text import mistake_text, review_lines
from tateti.learn.voice import Voice
from tateti.terminal.games import games_in_file
from tateti.text.language import Translator, load_language


def run_review(options: ReviewOptions, translate: Translator) -> int:
    """Print the review of each game. Return 1 if any could not be read, or else 0."""
    if not options.operands:
        raise UsageError.because("usage.no_games")
    is_whole, number = True, 0
    for name in options.operands:
        games, all_were_read = games_in_file(name, options.rules, translate)
        is_whole = is_whole and all_were_read
        for game in games:
            number += 1
            judgement = judge_game(game)
            if options.json:
                print_result(json.dumps(_as_json(game, judgement)))
            else:
                lines = review_lines(Voice.of(translate, game.seats), game, judgement)
                print_result("\n".join([_heading(translate, number, game), *lines, ""]))
    return 0 if is_whole else 1


def _heading(translate: Translator, number: int, game: Game) -> str:
    """Return a line such as "Game 1 (Classic · Hard): Ana wins."."""
    setup = phrases.setup_text(translate, game)
    state = phrases.state_text(translate, game.seats, game)
    return translate("usage_review.heading", number=number, setup=setup, state=state)


def _as_json(game: Game, judgement: Judgement) -> dict[str, object]:
    english = Voice.of(load_language("en"), game.seats)  # JSON is the same in every language
    mistakes = [
        {
            "ply": mistake.ply,
            "side": mistake.player,
            "played": mistake.move,
            "better": mistake.better_moves,
            "cost": mistake.cost,
            "reason": mistake_text(english, mistake),
            "theme": mistake.reason.theme,
            "cells": mistake.reason.cells,
        }
        for mistake in judgement.mistakes.values()
    ]
    return {
        "rules": game.start.rules,
        "result": result_of(game),
        "moves": game.moves,
        "mistakes": mistakes,
        "lost_after": judgement.lost_after,
    }
