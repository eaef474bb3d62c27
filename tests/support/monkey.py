"""Random input for the whole application, through SDL, with a check after every event."""

import datetime
import math
import random
import string
from collections import Counter
from contextlib import contextmanager
from functools import partial, reduce
from unittest.mock import patch

from PIL import Image

from support import games, naive, naive_ultimate, sdl_events
from support.driver import PromptStorage
from support.inline import Inline
from support.reviewed import small_searches
from tateti import Position
from tateti.game.game import COMPUTER, TWO_PLAYERS, WATCH, Game
from tateti.game.messages import compare
from tateti.game.person import name_key
from tateti.game.pgn import write_game
from tateti.players import levels
from tateti.playing.controller import GameController
from tateti.rules import RULES
from tateti.saving import library
from tateti.saving.state import keep_open_game, rename
from tateti.saving.storage import Storage
from tateti.ui.app import App
from tateti.ui.launch import advance, show
from tateti.ui.screens import symbol_picker
from tateti.ui.screens.people import PeoplePicker
from tateti.ui.sdl.library import sdl2
from tateti.ui.toolkit.layout import SMALLEST_SIZE

KEYS = [
    *string.ascii_uppercase,
    *"0123456789" * 6,
    *(f"Keypad {digit}" for digit in range(10)),
    *["Left", "Right", "Up", "Down", "Tab", "Return", "Space", "Escape", "U", "H"] * 3,
    *["Home", "End", "F1", "F10", "F11", "Delete", "Backspace", "W", "E", "Keypad Enter"],
    *["PageUp", "PageDown"],
]
MODIFIERS = [0] * 12 + [sdl2.KMOD_LSHIFT, sdl2.KMOD_LCTRL, sdl2.KMOD_LALT, sdl2.KMOD_LGUI]
PASTES = ["XO./.X./... O", "X,O,X,,O,,X,,", "XXX/OO./...", "Ben", "🐱", "{0}", "\n", "x" * 9000]
GAMES = [
    "1. b2 a1",
    "1. a1 b2 2. b1 c1 3. a2 a3",
    "[X “Ana 李”] [Rules “ultimate”] 1. e5 d4 2. b1",
    '[Rules "three-pieces"] [Level "matched"] [X "Computer"] [O "Ben"] 1. a1 b1 2. c1',
    '[Rules "vanishing"] [Start "XO./.../... X"] [Result "0-1"]',
    '[Result "1-0"] 1. b2',
    "1. a1 a1",
    '[10:31] Ana: [Id "7"] [X "Ana"] 1. b2 {hi} (1. a1) Your turn!',
    '> [Id "7"] [X "ána"]\n>\n> 1. a1 b2 2. c3',
]
NAMES = ["Ana", "ána", "Beto", "Sofai", "Sofía", ""]
EXPLORED = ["XO./.X./... O", "X../.O./... X", "X../.../... O"]
MODES = (COMPUTER, TWO_PLAYERS, COMPUTER, WATCH, COMPUTER)
TODAY = datetime.date(2026, 3, 10)  # fixed, because it chooses the puzzle
PARTS = ("people", "message", "review", "lessons", "explorer", "practice", "my_games")
TYPED = [*"aXoñ{%\\.★♥😀 \u0301\u200b\u200d\U0001f1e6", "ab"]


@contextmanager
def harmless():
    """Keep a monkey from the system's file dialog, and from Ultimate's long searches."""
    short = {name: budget._replace(nodes=500) for name, budget in levels.BUDGETS.items()}
    with (
        patch.object(symbol_picker, "choose_picture", lambda translate, stop: None),
        patch.dict(levels.BUDGETS, short),
        small_searches(),
    ):
        yield


class Monkey:
    """Presses, clicks, drags and waits at random, and checks the game and the score.

    It must be run inside `harmless()`.
    """

    def __init__(self, window, folder, seed, background=None, spell=600, alone=True):
        """In each `spell` of events it plays the next rule set, and visits the next of PARTS.

        With no `background`, it waits for all work, so a seed always gives the same run.
        It can only know the right score if it is `alone` in a folder that began empty.
        """
        self._alone = alone
        self._visit_ends = 0  # the event until which it stays in the part that it is visiting
        self._spell, self._count = spell, 0
        self.window, self.folder, self.rng, self.now = window, folder, random.Random(seed), 0.0
        self.storage = Storage(folder) if background else PromptStorage(folder)
        saved = self.storage.load()
        self.controller = GameController(saved, {}, seed, self._hear, today=lambda: TODAY)
        self._patience = 0.1 if background else 0  # the real seconds that it gives the computer
        if background:
            self.storage.guard_in_background()
        self.listeners = [self._keep_ledger, self.storage.save]  # each is told of every change
        self.app = App(self.controller, window, background or Inline(), self.storage, self.now)
        self.screens_seen = set()
        self.rules_played = set()
        self.games_finished = 0
        self._files = _sample_files(folder / f"drops-{seed}")
        self._ledger = {}  # by id: each game that should be in a score, as it last ended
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
            self._agree: 2,
            self._paste: 1,
            self._paste_game: 0.3,
            self._paste_reply: 0.6,
            self._scroll: 0.5,
            self._drop: 0.4,
            self._resize: 1,
        }
        for _ in range(events):
            spells, within = divmod(self._count, self._spell)
            self._count += 1
            if within == 0:
                self._go_to_set_up()
            elif within == self._spell // 5:
                self._begin(RULES[spells % len(RULES)], self.rng.choice(MODES))
            elif within == self._spell * 3 // 5:
                self._visit(PARTS[spells % len(PARTS)])
            elif self._spell // 5 < within < self._spell * 3 // 5 and self.rng.random() < 0.7:
                self._carry_on()
            else:
                self.rng.choices(list(kinds), list(kinds.values()))[0]()
            advance(self.app, self.window, 0, lambda: self.now)
            self.app.running = True  # Ctrl+Q is just one more key here
            self.screens_seen.add(type(self.app.stack.front).__name__)
            problems = [notice for notice in self.app.stack.notices if notice.until == math.inf]
            assert not problems, problems  # only what the storage reports stays until dismissed
            if self.controller.current:
                self._check_game()
            if self.controller.current and self._alone:
                self._check_score()

    def rest(self):
        """Go to the set-up screen, always at the same size, and wait until all work is done."""
        stack = self.app.stack
        stack.close_popup()
        self.controller.preferences.change(mode="computer", rules="classic")
        self.controller.start_game()
        stack.show_game()
        stack.back()
        if self.window.is_full_screen:
            self.window.toggle_full_screen()
        sdl2.SDL_SetWindowSize(self.window.handle, *SMALLEST_SIZE)
        advance(self.app, self.window, 0, lambda: self.now)
        while any(task.running for task in (*stack.tasks, *self.app.screen.tasks)):
            advance(self.app, self.window, 0.1, lambda: self.now)
        self.storage.finish()

    @property
    def _wandering(self):
        """Whether it is in the first part of a spell, where it explores the set-up screen."""
        return self._count % self._spell <= self._spell // 5

    def _go_to_set_up(self):
        for _ in range(len(self.app.stack.screens) + 2):
            sdl_events.key("Escape")

    def _begin(self, rules, mode):
        self.controller.preferences.change(rules=rules, mode=mode)
        self.controller.start_game()
        self.app.stack.show_game()
        self.app.tick(self.now)

    def _key(self):
        sdl_events.key(self.rng.choice(KEYS), self.rng.choice(MODIFIERS))

    def _carry_on(self):
        """A key that gets a game going, since pure chance would seldom finish one."""
        game, showing = self.controller.current, type(self.app.stack.front).__name__
        if self._wandering:
            self._click_control()
        elif self._count < self._visit_ends and showing != "GameScreen":
            self._look_around()
        elif showing == "SetupScreen" and self.rng.random() < 0.3:
            self._look_around()  # N alone would never get out of the Practice mode
        elif showing == "SetupScreen":
            sdl_events.key("Escape" if self.app.takes_text else "N")
        elif showing != "GameScreen":
            sdl_events.key(self.rng.choice(["Escape", "Escape", "Return", "Right", "Down", "5"]))
        elif game.outcome:
            sdl_events.key(self.rng.choice("HHNNU"))
        elif game.mode == "watch" and self.rng.random() < 0.2:
            sdl_events.key("N")  # it may be paused
        elif game.awaits_reply and self.rng.random() < 0.9:
            self._paste_reply()
        elif game.computer_to_move:
            advance(self.app, self.window, self._patience, lambda: self.now)
            self.now += 1
        else:
            move = self.rng.choice(game.position.legal_moves)
            for cell in filter(None, (move[:2], move[2:])):
                if control := next((c for c in self.app.router.controls if c.name == cell), None):
                    sdl_events.click(*self._pixel_of(control))

    def _visit(self, part):
        """Go to a part that chance alone would seldom reach, and stay for a while."""
        self._visit_ends = self._count + self._spell // 4
        stack, preferences = self.app.stack, self.controller.preferences
        stack.close_popup()
        stack.return_to("setup")
        if part in ("people", "message"):
            for side, name in zip("XO", self.rng.sample(NAMES, 2), strict=True):
                preferences.choose_name(side, name)
            preferences.change(mode="two-players", by_message=part == "message")
            self.controller.start_game()
            self.controller.play(self.controller.game.position.legal_moves[0])
            stack.show_game()
        if part == "people":
            self.controller.rename(
                next(iter(preferences.people.values())).name, self.rng.choice(NAMES)
            )
            stack.back()
            labels = {person.name: person.name for person in preferences.people.values()}
            choose = partial(preferences.choose_name, "X")
            stack.pop_up(PeoplePicker(stack, "", {**labels, "": ""}, "", choose, can_edit=True))
        elif part == "review":
            game = games.game(rules=self.controller.settings.rules, id=self.rng.randbytes(8).hex())
            while not game.outcome:
                game.play(self.rng.choice(game.position.legal_moves))
            stack.open("review", self.controller.receive(compare(game.as_saved, [])))
        elif part == "lessons":
            stack.open("practice", "lessons")
        elif part == "explorer":
            stack.open("explorer", Position(self.rng.choice(EXPLORED)))
        elif part != "message":
            stack.open(part)
        self.app.tick(self.now)
        self.screens_seen.add(type(stack.front).__name__)

    def _agree(self):
        """Do something that asks first, and say yes. Chance alone would seldom do both."""
        commands = self.app.stack.front.commands()
        asking = [
            one for one in commands if one.name in ("reset", "resign", "delete") and one.action
        ]
        if asking:
            self.rng.choice(asking).action()
            self.app.tick(self.now)
        for control in self.app.router.controls:
            if control.name == "yes":
                sdl_events.click(*self._pixel_of(control))

    def _look_around(self):
        """Press one of the screen's own controls, and not the one that leaves it."""
        controls = [control for control in self.app.stack.front.controls() if control.action]
        if controls:
            sdl_events.click(*self._pixel_of(self.rng.choice(controls)))

    def _anywhere(self):
        return [self.rng.randint(-20, side + 20) for side in self.window.canvas.size]

    def _on_control(self):
        return self._pixel_of(self.rng.choice(self.app.router.controls))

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

    def _scroll(self):
        sdl_events.push(sdl2.SDL_MOUSEWHEEL, "wheel", y=self.rng.choice([-9, -1, 1, 9]))

    def _paste(self, texts=PASTES):
        self.window.copy(self.rng.choice(texts))
        sdl_events.key("V", sdl_events.COMMAND)

    def _paste_game(self):
        self._paste(GAMES)

    def _paste_reply(self):
        """Paste the game that is showing, with one more move if there can be one."""
        if shown := self.app.screen.shown_game:
            game = Game(shown.as_saved)
            if not game.outcome:
                game.play(self.rng.choice(game.position.legal_moves))
            self._paste([write_game(game)])

    def _drop(self):
        sdl_events.drop(self.rng.choice(self._files))

    def _resize(self):
        size = self.rng.randint(480, 900), self.rng.randint(360, 900)
        sdl2.SDL_SetWindowSize(self.window.handle, *size)

    def _check_game(self):
        game = self.controller.game
        position, outcome = _by_the_referee(game.as_saved)
        assert str(game.position) == position
        assert game.forfeit or game.outcome == outcome
        if game.played:
            self.rules_played.add(game.start.rules)
        assert len(set(self.controller.settings.symbols)) == 2

    def _hear(self, change):
        for listener in self.listeners:
            listener(change)

    def _keep_ledger(self, change):
        """Note the result of each game as it ends. A later ending takes an earlier one's place."""
        ledger, what, given = self._ledger, change.write.func, change.write.keywords
        if what is library.reset_score:
            for game_id in [key for key, game in ledger.items() if _sides_in(game, given["game"])]:
                del ledger[game_id]
        elif what is library.delete:
            if (game := ledger.get(given["game"].id)) and game.moves == given["game"].moves:
                del ledger[game.id]
        elif what is rename:
            renamed = {key: game.renamed(**given) for key, game in ledger.items()}
            self._ledger = {
                key: game for key, game in renamed.items() if given["new"] or game == ledger[key]
            }
        elif what is keep_open_game and given["after"].moved_here:
            before, game = given["before"], given["after"]
            outcome = _by_the_referee(game)[1]
            if before.resigned and not outcome:
                ledger.pop(game.id, None)
            if outcome and not before.result and not set(str(game.start).split()[0]) & {*"XO"}:
                ledger[game.id] = game._replace(result=outcome[0] or "draw")
                self.games_finished += 1

    def _check_score(self):
        if any(task.running for task in self.app.stack.tasks):
            return  # the score is being read again
        game, score = self.controller.game.as_saved, Counter()
        for earlier in self._ledger.values():
            if sides := _sides_in(earlier, game):
                score[sides.get(earlier.result, "draw")] += 1
        assert self.controller.score == score, (self.controller.score, score, game)


def _sides_in(earlier, game):
    """If the same two play both games, return the side in `game` of each side of `earlier`."""

    def players(one):
        people = one.people
        return [
            (one.level,)
            if side not in people
            else name_key(people[side]) or one.side_here in (None, side)
            for side in "XO"
        ]

    then, now = players(earlier), players(game)
    if earlier.start.rules != game.start.rules or then not in (now, now[::-1]):
        return None
    return {"X": "X", "O": "O"} if then == now else {"X": "O", "O": "X"}


def _by_the_referee(game):
    """Return the position and the outcome of a saved game."""
    replay = _replay_ultimate if game.start.rules.startswith("ultimate") else _replay
    position, outcome = replay(game.start, game.standing_moves)
    return position, ("XO".replace(game.resigned, ""), ()) if game.resigned else outcome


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
    return naive_ultimate.text_of(state), naive_ultimate.outcome(
        state, start.rules == "ultimate-majority"
    )


def _sample_files(folder):
    folder.mkdir(parents=True)
    Image.new("RGB", (300, 200), "teal").save(folder / "a photo.jpg")
    Image.new("RGBA", (900, 2), (255, 0, 0, 99)).save(folder / "ñandú.png")
    (folder / "notes.txt").write_text("not a picture")
    (folder / "one.pgn").write_text(GAMES[2], encoding="utf-8")
    (folder / "several.pgn").write_text(" *\n".join(GAMES), encoding="utf-8")
    return [*sorted(folder.iterdir()), folder, folder / "gone.png"]
