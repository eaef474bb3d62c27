"""What the sides are called in the explorer and the editor, where nobody is playing."""

from tateti.learn.phrases import name_in_game, player_name
from tateti.play.game import Game, Record
from tateti.play.settings import Settings
from tateti.position import Position
from tateti.text.language import Phrase
from tateti.ui.stage import Stage


def _seats(stage: Stage) -> Game:
    """The game that the screen was opened from, else the one that set-up would begin."""
    match, settings = stage.match, stage.match.settings
    if match.current and any(screen.shows_game for screen in stage.screens):
        return match.current
    return Game(Record(settings.mode, settings.level, Position()), match.guest)


def with_side_names(stage: Stage) -> Settings:
    """A side goes by its symbol, but a picture by whoever plays with it."""
    words, settings, game = stage.match.words, stage.match.settings, _seats(stage)
    first, second = (
        name_in_game(words, settings, game, side) if symbol.png else ""
        for side, symbol in zip("XO", settings.symbols, strict=True)
    )
    return settings._replace(names=(first, second))


def turn_label(stage: Stage, side: str) -> str:
    """For the editor's switch, which has no room for a sentence about a picture's player."""
    words, settings = stage.match.words, with_side_names(stage)
    name = settings.names["XO".index(side)]
    if isinstance(name, Phrase):
        return words("game.your_turn" if side == "X" else "player.computer")
    return name or words("editor.turn", player=player_name(words, settings, side))
