"""The sentences that the window and the terminal share."""

from tateti.analysis import Value
from tateti.learn.hints import Hint
from tateti.play.game import TWO_PLAYERS, Game
from tateti.play.symbols import Pair, of_player
from tateti.position import opponent, rules_of
from tateti.text.language import Language


def player_name(words: Language, symbols: Pair, player: str) -> str:
    """The name of the player's symbol."""
    symbol = of_player(symbols, player)
    if symbol.png:
        return words(f"player.{player}")
    return symbol.name if symbol.is_character else words(f"symbol.{symbol.name}")


def state_text(words: Language, symbols: Pair, game: Game) -> str:
    if not game.outcome:
        return words("state.to_move", player=player_name(words, symbols, game.position.turn))
    if game.outcome.winner:
        return words("state.wins", player=player_name(words, symbols, game.outcome.winner))
    return words("state.draw")


def ending_text(words: Language, symbols: Pair, game: Game) -> str | None:
    """Why the game ended, where the board alone might puzzle."""
    if game.drawn_by_repetition:
        return words("state.repetition")
    if game.outcome and game.outcome.winner and rules_of(game.start).line_loses:
        loser = player_name(words, symbols, opponent(game.outcome.winner))
        return words("state.misere_line", player=loser)
    return None


def setup_text(words: Language, game: Game) -> str:
    against = "mode.two-players" if game.mode == TWO_PLAYERS else f"level.{game.level}"
    return f"{words(f'rules.{game.start.rules}')} · {words(against)}"


def value_text(words: Language, value: Value) -> str:
    return words(f"value.{value.result}", moves=_moves(value))


def hint_text(words: Language, hint: Hint) -> str:
    return words(f"hint.{hint.reason}", moves=_moves(hint.value))


def _moves(value: Value) -> int:
    """People count moves, not plies."""
    return ((value.plies or 0) + 1) // 2
