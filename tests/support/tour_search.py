"""The tour's stops in the explorer, "Why that move?" and the editor."""

from support import games
from tateti import Position
from tateti.analysis import METHODS
from tateti.learn.exploration import TEACHING_POSITION
from tateti.rules import RULE_SETS


def why(driver, moves, rules="classic", level="perfect"):
    """Open "Why that move?" on the last of these moves, as if that level had played them all."""
    game = games.game(moves, rules=rules, mode="watch", level=level)
    driver.app.stack.open("why", game, game.played)
    return driver.tick()


def stops(start):
    for method in METHODS:
        driver = start(explore=(Position(), method))
        for keys in ("home", "end", "9", "down " * 9, "home c c c c"):
            yield driver.keys(keys)
    yield driver.keys("f10")
    yield driver.keys("f1")

    driver = start(explore=(Position(TEACHING_POSITION, rules="misere"), "cached", 3))
    while not driver.screen.exploration.finished:
        yield driver.keys("right")
    yield driver.keys("9")

    driver = start(playing=False)
    yield why(driver, "b1 b2")
    yield driver.keys("e")
    yield driver.keys("e").click("method:cached")
    for moves, rules, level in (
        ("a1 b1", "classic", "medium"),
        ("a1 b2 c3 c1", "classic", "medium"),
        ("a1 b1", "vanishing", "hard"),
        ("e5 d4", "ultimate", "easy"),
    ):
        yield why(driver, moves, rules, level)
        yield driver.keys("e")

    for name, rules in RULE_SETS.items():
        driver = start(explore=(Position(rules=name).play("a1"), "minimax"))
        yield driver
        yield driver.keys("b")
        yield driver.click(*rules.cells[1:3])
