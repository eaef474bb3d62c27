"""What the two sides are called in the explorer and the editor, where nobody is playing."""

from tateti.game.game import Game, SavedGame
from tateti.game.settings import Settings
from tateti.learn.phrases import name_in_game, player_name
from tateti.position import Position
from tateti.text.language import LowercasePhrase
from tateti.ui.screen import ScreenStack


def _game_behind(stack: ScreenStack) -> Game:
    """Return the game that this screen was opened from, or else the one that Play would begin."""
    controller, settings = stack.controller, stack.controller.settings
    return stack.screens[-1].shown_game or Game(
        SavedGame(settings.mode, settings.level, Position()), controller.bot
    )


def with_side_names(stack: ScreenStack) -> Settings:
    """Return the settings, with the names that sentences about a search should use.

    A side is normally called by its symbol, such as X, so its name is left empty. A picture cannot
    be written, so a side with a picture is called by whoever plays with it.
    """
    translate, settings = stack.controller.translate, stack.screens[-1].settings
    game = _game_behind(stack)
    first, second = (
        name_in_game(translate, settings, game, side) if symbol.png else ""
        for side, symbol in zip("XO", settings.symbols, strict=True)
    )
    return settings._replace(names=(first, second))


def turn_label(stack: ScreenStack, side: str) -> str:
    """Return the short label for `side` on the editor's switch, such as "X moves"."""
    translate, settings = stack.controller.translate, with_side_names(stack)
    name = settings.names["XO".index(side)]
    if isinstance(name, LowercasePhrase):  # "you" or "the computer", which need a sentence
        is_person = _game_behind(stack).is_person(side)
        return translate("game.your_turn" if is_person else "player.computer")
    return name or translate("editor.turn", player=player_name(translate, settings, side))
