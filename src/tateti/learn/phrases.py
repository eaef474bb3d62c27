"""What the sides are called, and the sentences about a game that the window and terminal share."""

from functools import partial

from tateti.game.game import COMPUTER, TWO_PLAYERS, Game
from tateti.game.settings import Settings
from tateti.game.symbols import symbol_of
from tateti.players.levels import LEVELS, STEPS
from tateti.players.ratings import RatedMove
from tateti.position import opponent, rules_of
from tateti.rules import RULE_SETS
from tateti.rules.results import Value
from tateti.text.language import LowercasePhrase, Translator


def player_name(translate: Translator, settings: Settings, player: str) -> str:
    """Return the name that a side was given, or else its symbol's. A picture is "Player 1" or 2."""
    symbol = symbol_of(settings.symbols, player)
    if name := settings.names["XO".index(player)]:
        return name
    if symbol.png:
        return translate(f"player.{player}")
    return symbol.name if symbol.is_character else translate(f"symbol.{symbol.name}")


def without_computer_names(settings: Settings, game: Game) -> Settings:
    """Return the settings with the game's own names. A side that no person plays has none."""
    return settings._replace(names=game.names)


def name_in_game(translate: Translator, settings: Settings, game: Game, player: str) -> str:
    """Return what a sentence about this game calls a side.

    A picture has no name, so against the computer its side is "your side" or "the computer".
    """
    settings = without_computer_names(settings, game)
    if is_numbered(settings, player):
        if game.bot and player == "O":
            return game.bot.name
        if game.mode == COMPUTER:
            key = "player.yours" if game.is_person(player) else "player.machine"
            return LowercasePhrase(translate(key))
    return player_name(translate, settings, player)


def is_numbered(settings: Settings, player: str) -> bool:
    """Say whether a side is only "Player 1" or "Player 2": it has a picture, and no name."""
    return bool(symbol_of(settings.symbols, player).png) and not settings.names["XO".index(player)]


def sentence_about(
    translate: Translator, settings: Settings, game: Game, key: str, side: str, /, **details: object
) -> str:
    """Return the entry `key`, in which {player} is `side` and {other} is its opponent.

    A person with no name who plays the computer is spoken to as "you", with the entry `key_you`.
    """
    is_you = game.mode == COMPUTER and game.is_person(side) and is_numbered(settings, side)
    player = name_in_game(translate, settings, game, side)
    other = name_in_game(translate, settings, game, opponent(side))
    return translate(f"{key}_you" if is_you else key, player=player, other=other, **details)


def level_name(translate: Translator, rules: str, level: str) -> str:
    """Return a level's name. In a game that is not solved, "Perfect" is called "Master"."""
    if level in STEPS:
        return translate("level.step", step=level)
    overclaims = level == LEVELS[-1] and not RULE_SETS[rules].solved
    return translate("level.master" if overclaims else f"level.{level}")


def state_text(translate: Translator, settings: Settings, game: Game) -> str:
    """Return whose turn it is or how the game ended, such as "X to move" or "Draw"."""
    name = partial(player_name, translate, without_computer_names(settings, game))
    if not game.outcome:
        return translate("state.to_move", player=name(game.position.turn))
    if game.outcome.winner:
        return translate("state.wins", player=name(game.outcome.winner))
    return translate("state.draw")


def ending_text(translate: Translator, settings: Settings, game: Game) -> str | None:
    """Return why the game ended, if the board does not make that plain, or else None."""
    if game.drawn_by_repetition:
        return translate("state.repetition")
    if not (game.outcome and game.outcome.winner):
        return None
    loser = opponent(game.outcome.winner)
    if game.resigned:
        return sentence_about(translate, settings, game, "state.resigned", loser)
    if game.forfeit:
        program = game.bot.name if game.bot else name_in_game(translate, settings, game, loser)
        return translate("game.forfeit", player=program, reason=game.forfeit.explain(translate))
    if rules_of(game.start).line_loses:
        return sentence_about(translate, settings, game, "state.misere_line", loser)
    return None


def setup_text(translate: Translator, game: Game) -> str:
    """Return the rules and the opponent, such as "Classic · Hard"."""
    if game.mode == TWO_PLAYERS:
        against = translate("mode.two-players")
    elif game.bot:
        against = game.bot.name
    elif game.step:
        against = translate("level.matched_at", step=game.step)
    else:
        against = level_name(translate, game.start.rules, game.level)
    return f"{translate(f'rules.{game.start.rules}')} · {against}"


def value_text(translate: Translator, value: Value) -> str:
    """Return an exact value in a few words, such as "Win in 2"."""
    return RatedMove.exact("", value).describe(translate)
