"""The sentences that the window and the terminal share."""

from functools import partial

from tateti.analysis import Value
from tateti.learn.hints import Hint
from tateti.learn.ratings import Rating, percent
from tateti.play.game import COMPUTER, TWO_PLAYERS, Game
from tateti.play.settings import Settings
from tateti.play.symbols import of_player
from tateti.players.estimates import Outlook
from tateti.players.levels import LEVELS
from tateti.position import opponent, rules_of
from tateti.rules import RULE_SETS
from tateti.text.language import Language, Phrase


def player_name(words: Language, settings: Settings, player: str) -> str:
    """Their own name, else their symbol's."""
    symbol = of_player(settings.symbols, player)
    if name := settings.names["XO".index(player)]:
        return name
    if symbol.png:
        return words(f"player.{player}")
    return symbol.name if symbol.is_character else words(f"symbol.{symbol.name}")


def seated(settings: Settings, game: Game) -> Settings:
    """Without the names of those whose seats the computer or a program has taken."""
    first, second = settings.names
    return settings._replace(
        names=(first if game.is_person("X") else "", second if game.is_person("O") else "")
    )


def name_in_game(words: Language, settings: Settings, game: Game, player: str) -> str:
    """For a sentence. A picture has no name, so against the computer it goes by its seat."""
    settings = seated(settings, game)
    if is_numbered(settings, player):
        if game.guest and player == "O":
            return game.guest.name
        if game.mode == COMPUTER:
            return Phrase(words("player.yours" if game.is_person(player) else "player.machine"))
    return player_name(words, settings, player)


def is_numbered(settings: Settings, player: str) -> bool:
    """Has it neither a name nor a symbol that can be written?"""
    return bool(of_player(settings.symbols, player).png) and not settings.names["XO".index(player)]


def about(
    words: Language, settings: Settings, game: Game, key: str, side: str, /, **details: object
) -> str:
    """The entry `key` about a side, or `key_you` for the computer's nameless opponent."""
    is_you = game.mode == COMPUTER and game.is_person(side) and is_numbered(settings, side)
    player, other = (name_in_game(words, settings, game, one) for one in (side, opponent(side)))
    return words(f"{key}_you" if is_you else key, player=player, other=other, **details)


def level_name(words: Language, rules: str, level: str) -> str:
    """Where nobody plays perfectly, the top level does not claim to."""
    overclaims = level == LEVELS[-1] and not RULE_SETS[rules].solved
    return words("level.master" if overclaims else f"level.{level}")


def state_text(words: Language, settings: Settings, game: Game) -> str:
    """As in the window's title."""
    name = partial(player_name, words, seated(settings, game))
    if not game.outcome:
        return words("state.to_move", player=name(game.position.turn))
    if game.outcome.winner:
        return words("state.wins", player=name(game.outcome.winner))
    return words("state.draw")


def ending_text(words: Language, settings: Settings, game: Game) -> str | None:
    """Why the game ended, where the board alone might puzzle."""
    if game.drawn_by_repetition:
        return words("state.repetition")
    if not (game.outcome and game.outcome.winner):
        return None
    loser = opponent(game.outcome.winner)
    if game.forfeit:
        program = game.guest.name if game.guest else name_in_game(words, settings, game, loser)
        return words("game.forfeit", player=program, reason=game.forfeit.explain(words))
    if rules_of(game.start).line_loses:
        return about(words, settings, game, "state.misere_line", loser)
    return None


def setup_text(words: Language, game: Game) -> str:
    if game.mode == TWO_PLAYERS:
        against = words("mode.two-players")
    else:
        against = game.guest.name if game.guest else level_name(words, game.start.rules, game.level)
    return f"{words(f'rules.{game.start.rules}')} · {against}"


def value_text(words: Language, value: Value) -> str:
    return words(f"value.{value.result}", moves=_moves(value))


def outlook_text(words: Language, outlook: Outlook) -> str:
    return words(f"outlook.{outlook.proven or 'chance'}", percent=percent(outlook))


def rating_text(words: Language, rating: Rating) -> str:
    return value_text(words, rating) if isinstance(rating, Value) else outlook_text(words, rating)


def hint_text(words: Language, hint: Hint) -> str:
    if isinstance(hint.value, Value):
        return words(f"hint.{hint.reason}", moves=_moves(hint.value))
    return words(f"hint.{hint.reason}", percent=percent(hint.value))


def _moves(value: Value) -> int:
    """People count moves, not plies."""
    return ((value.plies or 0) + 1) // 2
