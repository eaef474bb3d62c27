"""Every screen in each of its fullest states."""

from support import games
from support.driver import Driver
from tateti import Position
from tateti.text.language import Sentence
from tateti.ui.toolkit.events import Typed


def tour(**options):
    """Yields the driver at each stop."""

    def start(*arguments, **more):
        return Driver(*arguments, **options, **more)

    driver = start().keys("esc")
    for choice in ("mode:watch", "rules:three-pieces", "mode:two-players", "X:picture"):
        yield driver.click(choice)
    yield driver.click("O:character").send(Typed("★"))
    yield driver.keys("esc e")
    yield driver.keys("f1")

    driver = start("XO./.X./... O", mode="computer")
    yield driver
    yield driver.wait(1).keys("v h")
    yield start("XO./.X./... O", mode="watch").keys("v enter")
    yield start(mode="two-players", rules="misere").play(games.X_WINS).click("reset")
    driver = start(mode="two-players", rules="three-pieces")
    yield driver.play("b2")
    yield driver.play(games.PLACING).keys("v h")
    yield driver.play("a1c2")
    yield driver.keys("1").play(f"{games.CIRCLE} {games.CIRCLE}")
    yield driver.keys("h")

    driver = start(mode="computer").play("a1").wait(1).play("b1").wait(1).play("c3").wait(1)
    yield driver
    for keys in ("h", "enter", "h", "esc end"):
        yield driver.keys(keys)

    for method in ("minimax", "alpha-beta", "cached"):
        driver = start(explore=(Position(), method))
        yield driver.keys("end")
        yield driver.keys("9")
        yield driver.keys("down " * 9)
    for rules in ("classic", "misere"):
        driver = start(explore=(Position("XO./O../XO. X", rules=rules), "cached"))
        while not driver.screen.exploration.finished:
            yield driver
            driver.keys("right")

    driver = start(playing=False)
    folder = "/home/someone/.local/share/tateti"
    file = "tateti-damaged-1.json"
    driver.problems.append(Sentence("storage.damaged", {"folder": folder, "file": file}))
    yield driver.hover((0, 0))
