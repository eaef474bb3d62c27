"""What a review says, in the window and in the terminal."""

from tateti.game.game import Game
from tateti.learn.mistakes import Judgement, Mistake
from tateti.learn.voice import Voice
from tateti.players.ratings import RatedMove
from tateti.position import rules_of
from tateti.text.language import Translator


def review_lines(voice: Voice, game: Game, judgement: Judgement) -> list[str]:
    """Return the whole review as text: the summary, and then a line for each mistake."""
    lines = [summary_text(voice, game, judgement)]
    for number, mistake in judgement.mistakes.items():
        what, better = mistake_text(voice, mistake), ", ".join(mistake.better_moves)
        details = {"number": number, "move": mistake.move, "mistake": what, "better": better}
        lines.append(voice.translate("review.line", **details))
    return lines


def summary_text(voice: Voice, game: Game, judgement: Judgement) -> str:
    """Say how many mistakes each side made, and when the game was lost."""
    translate = voice.translate
    section = "mistakes" if rules_of(game.start).solved else "swings"
    sentences = []
    for side in "XO":
        count = sum(mistake.player == side for mistake in judgement.mistakes.values())
        if count:
            who = "yours" if side == voice.you else "theirs"
            sentences.append(translate.plural(f"{section}.{who}", count, player=voice.names[side]))
        elif side == voice.you:
            sentences.append(translate(f"{section}.yours_none"))
    sentences = sentences or [translate(f"{section}.none")]
    if game.winner and judgement.lost_after is not None:
        key = "review.won_after" if judgement.lost_after else "review.won_from_start"
        sentences.append(voice.say(key, game.winner, number=judgement.lost_after))
    return " ".join(sentences)


def mistake_text(voice: Voice, mistake: Mistake) -> str:
    """Say what was wrong with a move and, in Ultimate, what it cost. It names no better move."""
    reason, translate = mistake.reason.describe(voice), voice.translate
    before, after = mistake.could_have, mistake.got
    if before.is_exact:
        return f"{reason} {translate('review.sooner')}" if before.proven == "loss" else reason
    size = translate(f"size.{mistake.size}", move=mistake.move)
    if before.proven or after.proven:
        was, now = _standing(translate, before), _standing(translate, after)
        cost = translate("review.swing", size=size, was=was, now=now)
    elif before.percent == after.percent:
        cost = translate("review.tiny_fall", size=size)
    else:
        cost = voice.say(
            "review.fall", mistake.player, size=size, was=before.percent, now=after.percent
        )
    return f"{reason} {cost}"


def _standing(translate: Translator, rating: RatedMove) -> str:
    """Return how a side stands after a move, such as "a sure win" or "about 60%"."""
    return translate(f"standing.{rating.proven or 'chance'}", percent=rating.percent)
