"""What a game's end means to those who played it, and the words for that."""

from tateti.learn.phrases import ending_text
from tateti.play.game import COMPUTER, WATCH, Game
from tateti.play.match import Match
from tateti.position import opponent
from tateti.ui.screens.game.scoreboard import seat_label, tally_text

_LONGEST_DETAIL = 130


def mood(game: Game) -> str:
    """How a finished game looks and sounds: "win", "loss" or "draw"."""
    winner = game.outcome.winner if game.outcome else None
    if winner is None:
        return "draw"
    return "win" if game.is_person(winner) or game.mode == WATCH else "loss"


def celebrates(game: Game) -> bool:
    return game.mode != WATCH and mood(game) == "win" and not game.forfeit


def long_reason(match: Match) -> str | None:
    """A program's error, if it needs more room than the card has."""
    reason = ending_text(match.words, match.settings, match.game)
    return reason if reason and len(reason) > _LONGEST_DETAIL else None


def title_text(match: Match, winner: str | None) -> str:
    game, words = match.game, match.words
    if winner is None:
        return words("state.draw")
    who = "named" if celebrates(game) else "other"
    if game.mode == COMPUTER and game.is_person(winner) and not match.settings.names[0]:
        who = "you"
    elif game.mode == COMPUTER and not game.is_person(winner) and not game.guest:
        who = "computer"
    prize = "match" if game.series.winner else "game"
    return words(f"end.{who}_{prize}", player=seat_label(match, winner))


def detail_text(match: Match, winner: str | None) -> str:
    game, words, series = match.game, match.words, match.game.series
    if reason := ending_text(words, match.settings, game):
        return words("end.forfeit") if long_reason(match) else reason
    if winner is None:
        return tally_text(match)
    if series.winner:
        return words(
            "end.result", won=series.wins_of(winner), lost=series.wins_of(opponent(winner))
        )
    if series.first_to:
        return words.counted("end.to_go", series.first_to - series.wins_of(winner))
    return ""
