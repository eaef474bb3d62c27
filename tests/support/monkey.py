"""Random input for the whole application, through SDL, with a check after every event."""

import random
import string
from collections import Counter
from functools import reduce
from weakref import WeakKeyDictionary

from PIL import Image

from support import naive, naive_ultimate, sdl_events
from support.inline import Inline
from tateti.game.controller import GameController
from tateti.rules import RULES
from tateti.saving.storage import Storage
from tateti.ui.app import App
from tateti.ui.launch import advance, show
from tateti.ui.sdl.library import sdl2

KEYS = [
    *string.ascii_uppercase,
    *"0123456789" * 6,
    *(f"Keypad {digit}" for digit in range(10)),
    *["Left", "Right", "Up", "Down", "Tab", "Return", "Space", "Escape", "U", "H"] * 3,
    *["Home", "End", "F1", "F10", "F11", "Delete", "Backspace", "W", "E", "Keypad Enter"],
]
MODIFIERS = [0] * 12 + [sdl2.KMOD_LSHIFT, sdl2.KMOD_LCTRL, sdl2.KMOD_LALT, sdl2.KMOD_LGUI]
PASTES = ["XO./.X./... O", "X,O,X,,O,,X,,", "XXX/OO./...", "Ben", "🐱", "{0}", "\n", "x" * 9000]
TYPED = [*"aXoñ{%\\.★♥😀 \u0301\u200b\u200d\U0001f1e6", "ab"]


class Monkey:
    """Presses, clicks, drags and waits at random, and checks the game and the score.

    It must never reach the system's file dialog, so whoever runs it replaces `ask_for_file`.
    """

    def __init__(self, window, folder, seed, background=None, spell=600):
        """It turns to the next rule set every `spell` events."""
        self._spell, self._count = spell, 0
        self.window, self.folder, self.rng, self.now = window, folder, random.Random(seed), 0.0
        self.storage = Storage(folder)
        self.controller = GameController(self.storage.load(), {}, seed, self.storage.save)
        self.app = App(
            self.controller,
            window,
            background or Inline(),
            self.storage.problems,
            self.now,
            storage=self.storage,
        )
        self.screens_seen = set()
        self.rules_played = set()
        self.games_finished = 0
        self._files = _sample_files(folder / "drops")
        self._ledger = {}  # what the score should be, kept without the controller's help
        self._counted = WeakKeyDictionary()  # by game: its result in the ledger
        self._last_outcome = WeakKeyDictionary()  # by game, since Undo can bring one back
        reset_score = self.controller.reset_score
        self.controller.reset_score = lambda: (reset_score(), self._reset_ledger())
        show(self.app, window)

    def run(self, events):
        kinds = {
            self._key: 20,
            self._click_control: 14,
            self._carry_on: 28,
            self._click_anywhere: 6,
            self._drag: 6,
            self._move: 4,
            self._wait: 17,
            self._type: 3,
            self._paste: 1,
            self._drop: 0.3,
            self._resize: 1,
        }
        for _ in range(events):
            spells, within = divmod(self._count, self._spell)
            self._count += 1
            if within == 0:
                self._go_to_set_up()
            elif within == self._spell // 5:
                self._begin(RULES[spells % len(RULES)])
            else:
                self.rng.choices(list(kinds), list(kinds.values()))[0]()
            advance(self.app, self.window, 0, lambda: self.now)
            self.app.running = True  # Ctrl+Q is just one more key here
            self.screens_seen.add(type(self.app.front).__name__)
            if self.controller.current:
                self._check_game()
                self._check_score()

    @property
    def _wandering(self):
        """Whether it is in the first part of a spell, where it explores the set-up screen."""
        return self._count % self._spell <= self._spell // 5

    def _go_to_set_up(self):
        for _ in range(len(self.app.stack.screens) + 2):
            sdl_events.key("Escape")

    def _begin(self, rules):
        self.controller.preferences.change(rules=rules)
        self._go_to_set_up()
        sdl_events.key("N")

    def _key(self):
        sdl_events.key(self.rng.choice(KEYS), self.rng.choice(MODIFIERS))

    def _carry_on(self):
        """A key that gets a game going, since pure chance would seldom finish one."""
        game, showing = self.controller.current, type(self.app.front).__name__
        if self._wandering:
            self._click_control()
        elif showing == "SetupScreen":
            sdl_events.key("Escape" if self.app.takes_text else "N")
        elif showing != "GameScreen":
            sdl_events.key(self.rng.choice(["Escape", "Escape", "Return", "Right", "Down", "5"]))
        elif game.outcome:
            sdl_events.key(self.rng.choice("HHNNU"))
        elif game.mode == "watch" and self.rng.random() < 0.2:
            sdl_events.key("N")  # it may be paused
        elif game.computer_to_move:
            self._wait()
        else:
            move = self.rng.choice(game.position.legal_moves)
            for cell in filter(None, (move[:2], move[2:])):
                if control := next((c for c in self.app.controls() if c.name == cell), None):
                    sdl_events.click(*self._pixel_of(control))

    def _anywhere(self):
        return [self.rng.randint(-20, side + 20) for side in self.window.canvas.size]

    def _on_control(self):
        return self._pixel_of(self.rng.choice(self.app.controls()))

    def _pixel_of(self, control):
        return [round(at) for at in self.window.canvas.to_pixel(control.rect.centre)]

    def _click_control(self):
        sdl_events.click(*self._on_control())

    def _click_anywhere(self):
        sdl_events.click(*self._anywhere(), button=self.rng.choice([1, 1, 2, 3]))

    def _drag(self):
        """Press or release, but not both, so that anything may happen with the button held."""
        sdl_events.move(*(point := self._on_control()))
        sdl_events.mouse_button(self.rng.random() < 0.5, *point)

    def _move(self):
        sdl_events.move(*self._anywhere())

    def _wait(self):
        self.now += self.rng.choice([0.01, 0.1, 0.45, 1, 10])

    def _type(self):
        if self.app.takes_text:
            sdl_events.text(self.rng.choice(TYPED))

    def _paste(self):
        self.window.copy(self.rng.choice(PASTES))
        sdl_events.key("V", sdl_events.COMMAND)

    def _drop(self):
        sdl_events.drop(self.rng.choice(self._files))

    def _resize(self):
        size = self.rng.randint(480, 900), self.rng.randint(360, 900)
        sdl2.SDL_SetWindowSize(self.window.handle, *size)

    def _check_game(self):
        game = self.controller.game
        replay = _replay_ultimate if game.start.rules == "ultimate" else _replay
        position, outcome = replay(game.start, game.moves[: game.played])
        assert str(game.position) == position
        assert game.forfeit or game.outcome == outcome
        if game.played:
            self.rules_played.add(game.start.rules)
        assert len(set(self.controller.settings.symbols)) == 2
        assert not self.storage.problems

    def _check_score(self):
        game = self.controller.game
        score = self._ledger.setdefault(game.score_key, Counter())
        if game.outcome and game.scored and game.outcome != self._last_outcome.get(game):
            if game in self._counted:
                score[self._counted[game]] -= 1
            self._counted[game] = game.outcome.winner or "draw"
            score[self._counted[game]] += 1
            self.games_finished += 1
        self._last_outcome[game] = game.outcome
        assert self.controller.score == score, (self.controller.score, score, game.as_saved)

    def _reset_ledger(self):
        key = self.controller.game.score_key
        self._ledger[key].clear()
        for game in [game for game in self._counted if game.score_key == key]:
            del self._counted[game]


def _replay(start, moves):
    """The position and the outcome, by the naive referee."""
    state = naive.state_from(str(start))
    seen = Counter([state])
    for move in moves:
        assert seen[state] < 3
        state = naive.successors(state, start.rules)[move]
        seen[state] += 1
    return naive.text_of(state), (None, ()) if seen[state] == 3 else naive.outcome(
        state, start.rules
    )


def _replay_ultimate(start, moves):
    state = reduce(naive_ultimate.after, moves, naive_ultimate.state_from(str(start)))
    return naive_ultimate.text_of(state), naive_ultimate.outcome(state)


def _sample_files(folder):
    folder.mkdir(parents=True)
    Image.new("RGB", (300, 200), "teal").save(folder / "a photo.jpg")
    Image.new("RGBA", (900, 2), (255, 0, 0, 99)).save(folder / "ñandú.png")
    (folder / "notes.txt").write_text("not a picture")
    return [*sorted(folder.iterdir()), folder, folder / "gone.png"]
