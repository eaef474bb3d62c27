"""Drives the window's application with a fake clock, a fake desktop and no SDL."""

from pathlib import Path

from support import naive
from support.inline import Inline
from tateti import Position
from tateti.playing.controller import GameController
from tateti.saving.state import SavedData
from tateti.saving.storage import Storage
from tateti.ui.app import App
from tateti.ui.toolkit.events import Key, Pointer, Typed
from tateti.ui.toolkit.layout import FIRST_SIZE, page_scale


class NoStorage(Storage):
    """Stands in for the saved folder. Its library is always empty, and it forgets every write."""

    def __init__(self):
        super().__init__(Path(__file__).with_name("nothing-is-saved-here"))

    def write(self, work):
        pass

    def write_and_wait(self, work):
        return None


class PromptStorage(Storage):
    """Waits for each write, so that what a test then finds does not depend on a thread's speed."""

    def write(self, work):
        self.write_and_wait(work)


class FakeDesktop:
    def __init__(self, size):
        self.size = size
        self.sounds = []
        self.clipboard = None
        self.is_full_screen = False

    @property
    def page_size(self):
        return tuple(side / page_scale(*self.size) for side in self.size)

    def paste(self):
        return self.clipboard or ""

    def can_draw(self, character):
        return character not in "★♥李"

    def play_sound(self, name):
        self.sounds.append(name)

    def copy(self, text):
        self.clipboard = text

    def toggle_full_screen(self):
        self.is_full_screen = not self.is_full_screen


class FakeCanvas:
    """Lists what is drawn, as (method, arguments...)."""

    def __init__(self):
        self.calls = []

    def text_width(self, text, size, bold):
        return len(text) * size * 0.4

    def box(self, rect, radius, colour, stroke=0, opacity=1):
        self.calls.append(("box", rect, radius, colour, stroke, opacity))

    def __getattr__(self, method):
        return lambda *given, **named: self.calls.append((method, *given, *named.values()))


class Driver:
    """Plays the part of the person. Most methods return the driver, so that they can be chained."""

    def __init__(
        self,
        start=None,
        *,
        playing=True,
        explore=None,
        save=lambda change: None,
        size=FIRST_SIZE,
        saved=None,
        bot=None,
        holding=False,
        folder=None,
        **options,
    ):
        """With a `folder`, it loads and saves there, as the window does. Otherwise it is quick."""
        self.storage = PromptStorage(folder) if folder else NoStorage()
        if folder:
            saved, save = saved or self.storage.load(), self.storage.save
        self.controller = GameController(
            saved or SavedData(), options, seed=0, listener=save, bot=bot
        )
        if playing:
            self.controller.start_game(
                start and Position(start, rules=self.controller.settings.rules)
            )
        self.desktop, self.problems, self.now = FakeDesktop(size), self.storage.problems, 0.0
        self.background = Inline()
        self.background.holding = holding
        explore = explore and (*explore, None)[:3]
        self.app = App(
            self.controller, self.desktop, self.background, self.storage, self.now, explore
        )

    @property
    def screen(self):
        return self.app.screen

    @property
    def showing(self):
        return type(self.app.stack.front).__name__

    @property
    def moves(self):
        return self.controller.game.moves[: self.controller.game.played]

    def send(self, *events):
        for event in events:
            self.app.handle(event, self.now)
            self.app.tick(self.now)
        return self

    def keys(self, names):
        return self.send(*map(Key, names.split()))

    def type(self, text):
        """Each letter comes as a key and then as text, as from a keyboard."""
        for character in text:
            self.send(Key("space" if character == " " else character.lower()), Typed(character))
        return self

    def paste(self, text):
        self.desktop.clipboard = text
        return self.keys("ctrl+v")

    def choose(self, entry):
        """Choose an entry of the menu with the mouse."""
        return self.click("menu", entry)

    def quit(self):
        """Wait for the last write, as the window does when it closes."""
        self.storage.close()

    def resize(self, *size):
        self.desktop.size = size
        return self.tick()

    def release(self):
        """Run the jobs that `background.holding` has held."""
        self.background.release()
        return self.tick()

    def tick(self):
        self.app.tick(self.now)
        return self

    def play(self, moves):
        """Make moves such as "a1 b2" with the digit keys."""
        cells = [move[at : at + 2] for move in moves.split() for at in range(0, len(move), 2)]
        return self.keys(" ".join(str(naive.CELLS.index(cell) + 1) for cell in cells))

    def wait(self, seconds):
        """Time passes, and the application is woken only when it asked to be."""
        end = self.now + seconds
        while self.app.wake_at <= end:
            self.now = self.app.wake_at
            self.app.tick(self.now)
        self.now = end
        return self

    def control(self, name):
        return {control.name: control for control in self.app.router.controls}[name]

    @property
    def names(self):
        return [control.name for control in self.app.router.controls]

    def place(self, target):
        return self.control(target).rect.centre if isinstance(target, str) else target

    def hover(self, target):
        return self.send(Pointer("move", self.place(target)))

    def click(self, *targets):
        for target in targets:
            self.drag(target, target)
        return self

    def double_click(self, target):
        point = self.place(target)
        self.click(point)
        return self.send(Pointer("press", point, repeated=True), Pointer("release", point))

    def drag(self, start, end):
        start, end = self.place(start), self.place(end)
        return self.send(Pointer("press", start), Pointer("move", end), Pointer("release", end))

    def drawn(self, method=None):
        """Return the calls that draw a frame now, or only those of one of the canvas's methods."""
        canvas = FakeCanvas()
        self.app.draw(canvas)
        return [call for call in canvas.calls if method in (None, call[0])]

    @property
    def texts(self):
        return [call[1] for call in self.drawn("text")]

    def says(self, words):
        return words in " ".join(self.texts)
