"""Random input with real threads, and a search for leaks: `python tests/stress.py [ROUNDS [SEED]]`.

A round visits each part of the application. In every third spell, a program of `examples/` plays O.
After each round the application comes to rest, and what is still allocated is counted. The count
of C's allocations needs Linux with glibc 2.33 or later.
"""

import ctypes
import functools
import gc
import os
import sys
import tempfile
import threading
from contextlib import ExitStack, closing
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from statistics import median

from support.games import unfinished
from support.monkey import PARTS, Monkey, harmless
from tateti import analyse
from tateti.background import NEVER_STOP, Background
from tateti.checking.loading import open_bot
from tateti.position import rules_of, state_of
from tateti.rules.base import values_by_search
from tateti.saving import database
from tateti.text import language
from tateti.text_files import decode_text
from tateti.ui.screens.symbol_picker import offered_emoji
from tateti.ui.screens.table import SCREENS
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window

BOT = Path(__file__).parents[1] / "examples" / "win_or_block.py"
SPELL = 80  # events
ROUND = SPELL * len(PARTS)

# What a round may leave. The counts rise and fall by about this much, with what was last in use.
MOST_BLOCKS = 1000
MOST_KILOBYTES = 600


def main(rounds=8, seed=0):
    if rounds < 2:
        sys.exit("growth is measured from one round to the next, so ask for two or more")
    fill_caches()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
    database.LOCK_PATIENCE = 300  # or a slow machine's delay would count as a fault
    blocks, kilobytes = [], []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(video())
        stack.enter_context(harmless())
        window = stack.enter_context(Window(stack.enter_context(Fonts())))
        bot = stack.enter_context(open_bot(str(BOT), seconds=60))
        background = stack.enter_context(closing(Background(window.wake)))
        monkey = Monkey(window, folder, seed, background, SPELL)
        stack.callback(monkey.storage.close)
        for number in range(1, rounds + 1):
            for spell in range(len(PARTS)):
                monkey.controller.bot = None if (number + spell) % 3 else bot
                monkey.run(SPELL)
            monkey.rest()
            let_go()
            blocks.append(sys.getallocatedblocks())
            kilobytes.append(allocated_by_c() // 1000)
            print(
                f"{number * ROUND:>6,} events, {monkey.games_finished:>3} endings:"
                f" {blocks[-1]:,} blocks in Python, {kilobytes[-1]:,} kB in C",
                flush=True,
            )
    print("Rules:", *sorted(monkey.rules_played), "\nScreens:", *sorted(monkey.screens_seen))
    print(f"The median round leaves {growth(blocks):.0f} blocks and {growth(kilobytes):.0f} kB.")
    if growth(blocks) > MOST_BLOCKS or growth(kilobytes) > MOST_KILOBYTES:
        sys.exit(f"That is a leak: the most is {MOST_BLOCKS} blocks and {MOST_KILOBYTES} kB.")


def fill_caches():
    """Fill the caches that have no limit, which random input would fill only little by little."""
    for module, _ in SCREENS.values():
        import_module(module, "tateti.ui.screens")
    offered_emoji(NEVER_STOP)
    decode_text(b"\xf1", "sample")  # which loads the library of encodings
    for code in language.shipped_languages():
        for section in language._section_texts("en"):
            language._section(code, section)
    for rules in ("classic", "misere"):
        for position in unfinished(rules):
            analyse(position)
            values_by_search(rules_of(position), state_of(position))  # the explorer's own table


def growth(counts):
    """Return what the median round adds. A late import adds to one round, and a leak to all."""
    return median(after - before for before, after in pairwise(counts))


def let_go():
    """Wait for cancelled jobs, and free the garbage and whatever cannot be a leak.

    That is the tests' own caches, and those with a limit, which would take hours to fill.
    """
    for thread in threading.enumerate():
        if thread.name in ("thinking", "saving", "backup"):
            thread.join()
    for found in gc.get_objects():
        is_cache = isinstance(found, functools._lru_cache_wrapper)
        if is_cache and (found.cache_info().maxsize or found.__module__.startswith("support")):
            found.cache_clear()
    gc.collect()


class _MallocInfo(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = [
        (name, ctypes.c_size_t)
        for name in (
            *("arena", "ordblks", "smblks", "hblks", "hblkhd"),
            *("usmblks", "fsmblks", "uordblks", "fordblks", "keepcost"),
        )
    ]


def allocated_by_c():
    """Return the bytes that `malloc` has given to SDL, SQLite, the engine and large objects."""
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = _MallocInfo
    info = mallinfo2()
    return info.uordblks + info.hblkhd  # on the heaps, and mapped one by one


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
