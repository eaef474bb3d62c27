"""Regenerates every picture in docs/pictures/ from the product. Needs Graphviz's `dot`."""

import os
import subprocess
import sys
from pathlib import Path

from PIL import Image

# The tests' driver plays the application with a fake clock.
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
os.environ["SDL_VIDEODRIVER"] = "dummy"

from support import sdl_events
from support.driver import Driver
from tateti.play.symbols import Symbol
from tateti.ui.launch import show
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.window import Window

FOLDER = Path(__file__).parent.parent / "docs/pictures"
SIZE = (1280, 960)


def scenes():
    yield "setup", Driver(playing=False, lang="en")
    review = Driver(lang="en").click("a1").wait(1).click("b1").wait(1).click("c3").wait(1)
    yield "review", review.click("assist").hover((0, 0))
    symbols = (Symbol("star"), Symbol("heart"))
    sliding = Driver(
        lang="en", theme="dark", rules="three-pieces", mode="two-players", symbols=symbols
    )
    yield (
        "three-pieces",
        sliding.play("a1 b2 c3 b1 b3 a3").wait(1).click("values").hover((0, 0)),
    )

    for lang in ("en", "es"):
        game = Driver(lang=lang, mode="two-players").click("a1", "b1", "b2", "c3", "values")
        yield f"game-{lang}", game.wait(1).hover("a2")
        explorer = Driver(playing=False, lang=lang).click("explore").keys("end")
        yield f"minimax-{lang}", explorer.hover((0, 0))
        yield f"alpha-beta-{lang}", explorer.click("method:alpha-beta", "child:c2").hover((0, 0))
        yield f"cached-{lang}", explorer.click("method:cached", "child:c3").hover((0, 0))


def main():
    FOLDER.mkdir(exist_ok=True)
    with Fonts() as fonts, Window(fonts) as window:
        sdl2.SDL_SetWindowSize(window.handle, *SIZE)
        for name, driver in scenes():
            show(driver.app, window)
            image = Image.frombytes("RGB", SIZE, sdl_events.pixels(window))
            image.save(FOLDER / f"{name}.png", optimize=True)
    for lang in ("en", "es"):
        explore = ["explore", "--dot", "--method", "alpha-beta", "--lang", lang]
        tree = subprocess.check_output([sys.executable, "-m", "tateti", *explore])
        subprocess.run(["dot", "-Tpng", "-o", FOLDER / f"tree-{lang}.png"], input=tree, check=True)


if __name__ == "__main__":
    main()
