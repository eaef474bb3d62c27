"""A game controller with a real saved folder."""

from tateti.game.controller import GameController
from tateti.game.pgn import read_one_game
from tateti.saving.storage import Storage
from tateti.text.language import load_language


class SavedWindow(GameController):
    """A controller set up as the window does it. Leaving its `with` waits for the last write."""

    def __init__(self, folder, bot=None, **options):
        self.storage = Storage(folder)
        super().__init__(self.storage.load(), options, 0, self.storage.save, bot)
        self.storage.guard()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.storage.close()

    def plays(self, moves):
        self.preferences.override(mode="two-players", first="1")
        self.new_game()
        for move in moves.split():
            self.play(move)

    def paste(self, text):
        game = read_one_game(text, self.settings.rules, self.translate).as_saved
        kept = self.storage.ask_library(lambda library: library.earlier_copy(game), None)
        return self.receive(game, kept)

    @property
    def kept(self):
        """The library's games, newest first."""
        rows = self.storage.ask_library(lambda library: library.newest(limit=100), [])
        return [row.game for row in rows]

    @property
    def notices(self):
        return [problem.explain(load_language("en")) for problem in self.storage.problems]


def files(folder):
    """All but the library, and the lock, which some systems leave behind."""
    paths = [path for path in folder.iterdir() if not path.suffix.startswith((".lock", ".sqlite"))]
    return {path.name: path.read_bytes() for path in paths}
