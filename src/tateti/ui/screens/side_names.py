"""What the sides are called in the explorer and the editor, where nobody is playing."""

from tateti.game.game import Game, SavedGame
from tateti.game.settings import Settings
from tateti.learn.phrases import name_in_game, player_name
from tateti.position import Position
from tateti.text.language import LowercasePhrase
from tateti.ui.screen import ScreenStack


def _seats(stack: ScreenStack) -> Game:
    """The game that the screen was opened from, else the one that set-up would begin."""
    controller, settings = stack.controller, stack.controller.settings
    if controller.current and any(screen.name == "game" for screen in stack.screens):
        return controller.current
    return Game(SavedGame(settings.mode, settings.level, Position()), controller.bot)


def with_side_names(stack: ScreenStack) -> Settings:
    """A side goes by its symbol, but a picture by whoever plays with it."""
    translate, settings, game = stack.controller.translate, stack.controller.settings, _seats(stack)
    first, second = (
        name_in_game(translate, settings, game, side) if symbol.png else ""
        for side, symbol in zip("XO", settings.symbols, strict=True)
    )
    return settings._replace(names=(first, second))


def turn_label(stack: ScreenStack, side: str) -> str:
    """For the editor's switch, which has no room for a sentence about a picture's player."""
    translate, settings = stack.controller.translate, with_side_names(stack)
    name = settings.names["XO".index(side)]
    if isinstance(name, LowercasePhrase):
        return translate("game.your_turn" if side == "X" else "player.computer")
    return name or translate("editor.turn", player=player_name(translate, settings, side))
