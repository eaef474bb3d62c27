"""The sentences that the window and the terminal share."""

from tateti.analysis import Value
from tateti.learn.hints import Hint
from tateti.play.game import TWO_PLAYERS, Game
from tateti.play.settings import Settings
from tateti.play.symbols import of_player
from tateti.players.levels import LEVELS
from tateti.position import opponent, rules_of
from tateti.rules import RULE_SETS
from tateti.text.language import Language


def player_name(words: Language, settings: Settings, player: str) -> str:
    """Their own name, else their symbol's."""
    symbol = of_player(settings.symbols, player)
    if name := settings.names["XO".index(player)]:
        return name
    if symbol.png:
        return words(f"player.{player}")
    return symbol.name if symbol.is_character else words(f"symbol.{symbol.name}")


def level_name(words: Language, rules: str, level: str) -> str:
    """Where nobody plays perfectly, the top level does not claim to."""
    overclaims = level == LEVELS[-1] and not RULE_SETS[rules].solved
    return words("level.master" if overclaims else f"level.{level}")


def state_text(words: Language, settings: Settings, game: Game) -> str:
    if not game.outcome:
        return words("state.to_move", player=player_name(words, settings, game.position.turn))
    if game.outcome.winner:
        return words("state.wins", player=player_name(words, settings, game.outcome.winner))
    return words("state.draw")


def ending_text(words: Language, settings: Settings, game: Game) -> str | None:
    """Why the game ended, where the board alone might puzzle."""
    if game.drawn_by_repetition:
        return words("state.repetition")
    if game.outcome and game.outcome.winner and rules_of(game.start).line_loses:
        loser = player_name(words, settings, opponent(game.outcome.winner))
        return words("state.misere_line", player=loser)
    return None


def setup_text(words: Language, game: Game) -> str:
    if game.mode == TWO_PLAYERS:
        against = words("mode.two-players")
    else:
        against = game.guest.name if game.guest else level_name(words, game.start.rules, game.level)
    return f"{words(f'rules.{game.start.rules}')} · {against}"


def value_text(words: Language, value: Value) -> str:
    return words(f"value.{value.result}", moves=_moves(value))


def hint_text(words: Language, hint: Hint) -> str:
    return words(f"hint.{hint.reason}", moves=_moves(hint.value))


def _moves(value: Value) -> int:
    """People count moves, not plies."""
    return ((value.plies or 0) + 1) // 2
