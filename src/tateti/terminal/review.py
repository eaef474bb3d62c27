"""`tateti review`, which finds the mistakes in each game of a file."""

import json

from tateti.command_line.options import ReviewOptions
from tateti.errors import UsageError
from tateti.game.game import Game
from tateti.game.pgn import result_of
from tateti.game.settings import Settings
from tateti.learn import phrases
from tateti.learn.review import Review, mistake_text, review_lines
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
            review = Review(game).judge()
            if options.json:
                print(json.dumps(_as_json(game, review)), flush=True)
            else:
                lines = review_lines(translate, Settings(), review)
                print(_heading(translate, number, game), *lines, "", sep="\n", flush=True)
    return 0 if is_whole else 1


def _heading(translate: Translator, number: int, game: Game) -> str:
    """Return a line such as "Game 1 (Classic · Hard): Ana wins."."""
    setup = phrases.setup_text(translate, game)
    state = phrases.state_text(translate, Settings(), game)
    return translate("usage_review.heading", number=number, setup=setup, state=state)


def _as_json(game: Game, review: Review) -> dict[str, object]:
    english = load_language("en")  # JSON is the same in every language
    mistakes = [
        {
            "ply": mistake.ply,
            "side": mistake.player,
            "played": mistake.move,
            "better": mistake.better_moves,
            "cost": mistake.cost,
            "reason": mistake_text(english, Settings(), game, mistake),
        }
        for mistake in review.mistakes.values()
    ]
    return {
        "rules": game.start.rules,
        "result": result_of(game),
        "moves": game.moves,
        "mistakes": mistakes,
        "lost_after": review.lost_after,
    }
