"""Three windows on one folder, killed at random: `python tests/stress_windows.py [KILLS [SEED]]`.

Each window gets random input, and writes a journal of what it has saved and of what its player has
thrown away. At the end, the library must hold every saved line of play that nobody threw away.
"""

import json
import multiprocessing
import os
import random
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from support.monkey import Monkey, harmless
from support.saved_window import kept
from tateti.background import Background
from tateti.saving import database, library
from tateti.saving.state import keep_open_game
from tateti.saving.storage import Storage
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window

WINDOWS = 3
ENTRIES_BETWEEN_KILLS = (1, 30)  # not seconds, so that a slow machine is tested as much
LONGEST_WAIT = 300  # seconds


class Journal:
    """One window's account of its games. Each entry is in the file before the call returns."""

    def __init__(self, file):
        self._file = file
        self._unsaved = []

    def hear(self, change):
        """Note a change. It must be heard before it is saved, since a kill may come at any time."""
        what, given = change.write.func, change.write.keywords
        if what is library.delete:
            self._write("thrown away", given["game"])
        elif what is keep_open_game:
            before, after = given["before"], given["after"]
            if not after.continues(before):  # another move took an undone one's place
                self._write("thrown away", before)
            self._unsaved.append(after)

    def all_is_saved(self):
        while self._unsaved:
            self._write("saved", self._unsaved.pop())

    def _write(self, what, game):
        print(json.dumps([what, game.id, game.moves]), file=self._file, flush=True)


def play_until_killed(folder, seed):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    database.LOCK_PATIENCE = LONGEST_WAIT  # or a slow machine's delay would count as a fault
    with ExitStack() as stack:
        stack.enter_context(video())
        stack.enter_context(harmless())
        window = stack.enter_context(Window(stack.enter_context(Fonts())))
        journal = Journal(stack.enter_context((folder / f"journal-{seed}").open("w")))
        monkey = Monkey(window, folder, seed, Background(window.wake), spell=100, alone=False)
        monkey.listeners.insert(0, journal.hear)
        while True:
            if monkey.rng.random() < 0.1:
                join_the_latest_game(monkey)
            monkey.run(1)
            if not monkey.storage._pending and not monkey.storage.failure:
                journal.all_is_saved()


def join_the_latest_game(monkey):
    """Play on in the game that was played last, so that two windows are often in the same one."""
    controller = monkey.controller
    for row in monkey.storage.ask(partial(library.newest, limit=1), []):
        controller.continue_game(row.game.as_saved)
        for _ in range(monkey.rng.randrange(4)):
            if controller.game.person_to_move:
                controller.play(monkey.rng.choice(controller.game.position.legal_moves))
        monkey.app.stack.show_game()
        monkey.app.tick(monkey.now)


def run_and_kill(folder, kills, rng):
    def open_window():
        window = multiprocessing.get_context("spawn").Process(
            target=play_until_killed, args=(folder, rng.getrandbits(48)), daemon=True
        )
        window.start()
        return window

    def entries():
        return sum(journal.read_bytes().count(b"\n") for journal in folder.glob("journal-*"))

    windows = [open_window() for _ in range(WINDOWS)]
    try:
        for _ in range(kills - WINDOWS):
            enough = entries() + rng.randint(*ENTRIES_BETWEEN_KILLS)
            give_up = time.monotonic() + LONGEST_WAIT
            while entries() < enough:
                if time.monotonic() > give_up or not all(one.is_alive() for one in windows):
                    sys.exit("a window ended by itself, or nothing is being saved")
                time.sleep(rng.uniform(0, 0.3))
            victim = rng.randrange(WINDOWS)
            windows[victim].kill()
            await_end(windows[victim])
            windows[victim] = open_window()
    finally:
        for window in windows:
            window.kill()
    for window in windows:
        await_end(window)


def await_end(window):
    """Wait for a window that has been killed, and exit if an error had ended it first."""
    window.join()
    if window.exitcode == 1:
        sys.exit("a window ended by itself")


def check(folder):
    """Compare the library with the journals, and exit with an error if anything was lost."""
    with closing(sqlite3.connect(folder / "games.sqlite")) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with closing(Storage(folder)) as storage:
        storage.guard()
        assert not storage.problems, storage.problems
    assert not list(folder.glob("*-damaged-*"))

    saved, accounted_for = set(), defaultdict(list)
    for game in kept(folder):
        accounted_for[game.id].append(tuple(game.moves))
    forked = sum(len(lines) > 1 for lines in accounted_for.values())
    print(f"{len(accounted_for):,} games in the library, {forked} of them with several lines")
    for journal in folder.glob("journal-*"):
        for what, game_id, moves in map(json.loads, journal.read_text().splitlines()):
            if what == "saved":
                saved.add((game_id, tuple(moves)))
            else:
                accounted_for[game_id].append(tuple(moves))
    lost = [
        (game_id, moves)
        for game_id, moves in saved
        if not any(line[: len(moves)] == moves for line in accounted_for[game_id])
    ]
    print(f"{len(saved):,} moves were saved, and {len(lost)} of them were lost")
    if lost or not saved:
        sys.exit(f"lost: {lost}")


def main(kills=20, seed=0):
    with tempfile.TemporaryDirectory() as name:
        run_and_kill(Path(name), kills, random.Random(seed))
        check(Path(name))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
