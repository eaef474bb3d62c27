"""A game controller with a real saved folder, and ways to look into such a folder."""

from tateti.game.pgn import read_one_game
from tateti.playing.controller import GameController
from tateti.saving import library
from tateti.saving.storage import Storage
from tateti.text.language import load_language
from tateti.ui.screens.sharing import look_up


class SavedWindow(GameController):
    """A controller set up as the window does it. Leaving its `with` waits for the last write."""

    def __init__(self, folder, bot=None, **options):
        self.storage = Storage(folder)
        super().__init__(self.storage.load(), options, 0, self.storage.save, bot)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.storage.close()

    def plays(self, moves, **settings):
        self.preferences.override(
            **{"mode": "two-players", "first": "1", "by_message": False, **settings}
        )
        self.start_game()
        for move in moves.split():
            self.play(move)
        return self

    def paste(self, text):
        game = read_one_game(text, self.settings.rules, self.translate)
        return self.receive(look_up(self.storage, game, self.settings))

    @property
    def kept(self):
        """The library's games, newest first."""
        return [row.game for row in self.storage.ask(library.newest, [])]

    @property
    def notices(self):
        return [problem.explain(load_language("en")) for problem in self.storage.problems]


def asked(folder, question, *arguments, **options):
    """Return the answer to `question(database, ...)` in a saved folder."""
    return Storage(folder).ask(lambda database: question(database, *arguments, **options), None)


def kept(folder):
    """Return the games of a folder's library, oldest first."""
    return [row.game for row in reversed(asked(folder, library.newest))]


def lines(folder):
    return [" ".join(game.moves) for game in kept(folder)]


def score_of(folder, **settings):
    """Return the score that a new window shows beside a game with these settings."""
    return +SavedWindow(folder).plays("", **settings).score
