"""Makes every picture in docs/pictures/ again, by running the game.

It needs Graphviz's `dot`, and an emoji font.
"""

import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

# The tests' driver plays the application with a fake clock.
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
os.environ["SDL_VIDEODRIVER"] = "dummy"

from support.driver import Driver
from support.shot import camera
from tateti import Position, choose_move
from tateti.game.symbols import Symbol
from tateti.ui.toolkit.events import NOWHERE

FOLDER = Path(__file__).parent.parent / "docs/pictures"
WIDE = (1440, 810)  # the explorer then shows the code too
start = partial(Driver, size=(960, 720), lang="en")


def scenes():
    """Yield each picture's name, with a driver whose screen shows it."""
    yield "setup", start(playing=False)
    yield "picker", start(playing=False).click("symbol:X").wait(1).hover(NOWHERE)
    lost = start().click("a1").wait(1).click("b1").wait(1).click("c3").wait(3)
    yield "review", lost.click("review").hover(NOWHERE)
    symbols = (Symbol("star"), Symbol("heart"))
    sliding = start(theme="dark", rules="three-pieces", mode="two-players", symbols=symbols)
    sliding.click("a1", "b1", "c1", "b3", "a3", "c3").wait(1)
    yield "three-pieces", sliding.choose("values").hover(NOWHERE)
    yield "ultimate", ultimate()
    review = lost_at_ultimate().click("review")
    mistakes = review.screen.review.judgement.mistakes.values()
    with_arrows = next(mistake for mistake in mistakes if mistake.reason.marks.won_boards)
    yield "review-ultimate", review.click(f"mistake:{with_arrows.ply}").hover(NOWHERE)
    yield "side-line", review.click("line").wait(2).hover(NOWHERE)
    lesson = start(playing=False, rules="ultimate").click("mode:practice", "lessons")
    yield "lesson", lesson.click("f4").wait(1).hover(NOWHERE)

    for lang in ("en", "es"):
        game = start(lang=lang).click("a1").wait(1).click("b1").wait(1)
        yield f"why-{lang}", game.click("why").hover(NOWHERE)
        game = start(lang=lang).click("a1").wait(1).click("c3").wait(1)
        yield f"game-{lang}", game.hover(NOWHERE)
        explorer = start(playing=False, lang=lang).choose("explore").keys("end")
        yield f"minimax-{lang}", explorer.hover(NOWHERE)
        yield f"cached-{lang}", explorer.click("method:cached", "child:c3").hover(NOWHERE)
        explorer.resize(*WIDE).click("method:alpha-beta", "child:c2")
        yield f"alpha-beta-{lang}", explorer.hover(NOWHERE)
        empty = start(size=WIDE, lang=lang, explore=(Position(), "alpha-beta"))
        yield f"overview-{lang}", empty.click(*["over"] * 7).hover(NOWHERE)


def ultimate():
    """Return a driver in the middle of a game of Ultimate, with the pointer on a free cell."""
    driver, rng = start(rules="ultimate", level="medium"), random.Random(2)
    for _ in range(16):
        driver.click(choose_move(driver.controller.game.position, "medium", rng)).wait(1)
    return driver.hover(driver.controller.game.position.legal_moves[-1])


def lost_at_ultimate():
    """Return a driver at the end of a game in which the person played as Medium does, and lost."""
    driver, rng = start(rules="ultimate", level="hard"), random.Random(3)
    while not driver.controller.game.outcome:
        driver.click(choose_move(driver.controller.game.position, "medium", rng)).wait(1)
    return driver.wait(3)


def main():
    FOLDER.mkdir(exist_ok=True)
    with camera() as shot:
        for name, driver in scenes():
            shot(driver).save(FOLDER / f"{name}.png", optimize=True)
    for lang in ("en", "es"):
        explore = ["explore", "--dot", "--method", "alpha-beta", "--lang", lang]
        tree = subprocess.check_output([sys.executable, "-m", "tateti", *explore])
        subprocess.run(["dot", "-Tpng", "-o", FOLDER / f"tree-{lang}.png"], input=tree, check=True)


if __name__ == "__main__":
    main()
