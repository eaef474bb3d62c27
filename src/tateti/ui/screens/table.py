"""Every screen, by name.

A screen asks for another with `stack.open("review", game)`, and never imports it. Screens lead to
each other in circles, and this table, which stands above them all, keeps imports from doing so.

A screen's module is imported when the screen is first opened, so that the window appears sooner.
"""

from collections.abc import Callable
from importlib import import_module

from tateti.ui.screen import Screen, ScreenMakers


def _maker(module: str, name: str) -> Callable[..., Screen]:
    """Return a function that imports `module`, from this package, and calls `name` in it."""

    def make(*arguments: object, **options: object) -> Screen:
        make_screen = getattr(import_module(module, __package__), name)
        screen: Screen = make_screen(*arguments, **options)
        return screen

    return make


SCREENS: ScreenMakers = {
    "setup": _maker(".setup", "SetupScreen"),
    "game": _maker(".game.screen", "GameScreen"),
    "my_games": _maker(".my_games.screen", "MyGamesScreen"),
    "practice": _maker(".practice", "PracticeScreen"),
    "review": _maker(".review.screen", "ReviewScreen"),
    "exercise": _maker(".exercise", "ExerciseScreen"),
    "explorer": _maker(".explorer.opening", "make_explorer"),
    "why": _maker(".explorer.why", "WhyScreen"),
    "why_search": _maker(".explorer.why", "WhySearchScreen"),
    "editor": _maker(".editor", "EditorScreen"),
    "help": _maker(".help", "HelpScreen"),
}
