"""The tour's stops in the game, the review and Try again."""

from support import games
from support.reviewed import lost_by_majority, random_ultimate, small_searches
from tateti.errors import ForfeitError
from tateti.ui.boards.ultimate import UltimateView

NAMES = ("Ana", "Maximiliano")


class Crasher:
    """A student's program that fails whenever it is asked for a move."""

    name = "mine.py"
    allows_undo = True

    def __init__(self, reason="The program raised KeyError."):
        self.reason = reason

    def choose(self, line, rng, stop):
        raise ForfeitError(self.reason)


def play_out(driver, moves):
    """Play both sides' moves, and return the driver. A person's last move is made by clicks."""
    *earlier, last = moves.split()
    games.played(driver.controller, " ".join(earlier))
    if driver.controller.game.computer_to_move:
        driver.controller.play(last)
    driver.app.stack.show_game()
    if driver.tick().controller.game.person_to_move:
        driver.click(*(last[at : at + 2] for at in range(0, len(last), 2)))
    return driver


def stops(start):
    yield from _playing(start)
    yield from _endings(start)
    yield from _reviewing(start)
    with small_searches():
        yield from _ultimate(start)


def _playing(start):
    driver = start("XO./.X./... O")
    yield driver
    yield driver.wait(1).keys("v h")
    yield driver.keys("f10")
    yield start("XO./.X./... O", mode="watch").keys("v enter")
    driver = start(mode="two-players", rules="three-pieces", names=NAMES, first_to=9)
    yield driver.play("b2")
    yield driver.play(games.PLACING).wait(1).keys("v h")
    yield driver.play("a1c2")
    yield driver.keys("1").play(f"{games.CIRCLE} {games.CIRCLE}").wait(1)
    yield driver.keys("h")
    driver = start(mode="two-players", rules="vanishing")
    yield driver.play("a1 b1 b2 c3 c1 a3").wait(1).keys("v").hover("a2")
    yield driver.click("a1").wait(1)
    yield play_out(start(rules="vanishing"), "a1 b1 b2 c3 c1 a3")


def _endings(start):
    driver = start(mode="two-players", names=NAMES, first_to=2, first="1")
    yield driver.play(games.O_WINS).wait(2)
    yield driver.keys("enter").play(games.DRAWN).wait(2)
    yield driver.keys("enter").play(games.O_WINS).wait(2)
    yield driver.choose("reset")
    driver = start(rules="misere", level="hard", first="1")
    for _ in range(2):
        play_out(driver.keys("n"), games.X_WINS)
    yield driver.wait(2)
    driver = start(level="easy", first="1")
    for _ in range(3):
        play_out(driver.keys("n"), games.X_WINS)
    yield driver.wait(2)
    yield play_out(start(first_to=1), games.O_WINS)
    for level in ("hard", "matched"):  # the first has an offer, and the second one more sentence
        driver = start(rules="ultimate-majority", level=level, first="1")
        yield play_out(driver, lost_by_majority()).wait(2)
    yield start(bot=Crasher()).click("b2").wait(1)
    driver = start(bot=Crasher("The program raised KeyError. " * 24)).click("b2").wait(1)
    yield driver
    yield driver.click("report")


def _reviewing(start):
    driver = play_out(start(), "a1 a2 c3 b1 c1 b2 a3 c2")
    for keys in ("h", "h", "left", "right t", "8", "h", "5"):
        yield driver.keys(keys).wait(1)
    for keys in ("esc left v", "l", "end", "f1"):
        yield driver.keys(keys).wait(1)


def _ultimate(start):
    driver = start(rules="ultimate", level="easy")
    yield driver.keys("tab shift+tab")
    yield driver.keys("v")
    driver = start(UltimateView.sample, rules="ultimate", mode="two-players")
    yield driver.hover("i8")
    yield driver.click("a4")
    yield driver.keys("v h")
    driver = play_out(start(rules="ultimate", level="easy"), " ".join(random_ultimate().moves))
    yield driver.wait(2)
    yield driver.keys("h")
    wrong = driver.screen.review.mistake.move
    yield driver.keys("t").click(wrong).wait(1)
    yield driver.keys("esc v").wait(1)
    yield driver.keys("v l").wait(1)
    driver.keys("esc")
    for _ in driver.screen.review.judgement.mistakes:
        yield driver.keys("down")
