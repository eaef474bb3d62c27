"""What a review says about a game, and about each mistake in it."""

from tateti.learn.phrases import about, name_in_game
from tateti.learn.ratings import percent, sure_result
from tateti.learn.review import Mistake, Review
from tateti.play.game import COMPUTER, Game
from tateti.play.settings import Settings
from tateti.players.estimates import Outlook
from tateti.rules.results import Value
from tateti.text.language import Language


def review_lines(words: Language, settings: Settings, review: Review) -> list[str]:
    """The summary, and a line for each mistake."""
    lines = [summary_text(words, settings, review)]
    for number, mistake in review.mistakes.items():
        what = mistake_text(words, settings, review.game, mistake)
        better = ", ".join(mistake.better_moves)
        lines.append(words("review.line", number=number, mistake=what, better=better))
    return lines


def summary_text(words: Language, settings: Settings, review: Review) -> str:
    game, section = review.game, "mistakes" if review.is_exact else "swings"
    if not review.mistakes and game.mode != COMPUTER:
        return words(f"{section}.none")
    sentences = []
    for side in "XO":
        count = sum(mistake.player == side for mistake in review.mistakes.values())
        is_you = game.mode == COMPUTER and game.is_person(side)
        if count:
            who = "yours" if is_you else "theirs"
            name = name_in_game(words, settings, game, side)
            sentences.append(words.counted(f"{section}.{who}", count, player=name))
        elif is_you:
            sentences.append(words(f"{section}.yours_none"))
    return " ".join(sentences)


def mistake_text(words: Language, settings: Settings, game: Game, mistake: Mistake) -> str:
    before, after = mistake.could_have, mistake.got
    if isinstance(before, Value) or isinstance(after, Value):
        kind, details = f"{sure_result(before)}_to_{sure_result(after)}", {}
    elif before.proven or after.proven:
        kind, details = "swing", {"was": _standing(words, before), "now": _standing(words, after)}
    else:
        kind, details = "fall", {"was": str(percent(before)), "now": str(percent(after))}
    key = f"review.{kind}"
    return about(words, settings, game, key, mistake.player, move=mistake.move, **details)


def _standing(words: Language, outlook: Outlook) -> str:
    return words(f"standing.{outlook.proven or 'chance'}", percent=percent(outlook))
