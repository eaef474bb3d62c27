"""A tour of the window, which stops at every screen in each of its fullest states.

test_tour.py checks at each stop that everything fits. A new screen, or a new state with more to
show, needs a stop here, in tour_game.py, tour_games.py or tour_search.py.
"""

from functools import partial
from types import SimpleNamespace

from support import tour_game, tour_games, tour_search
from support.driver import Driver
from tateti.game.settings import CHOICES
from tateti.rules import RULES_WITH_TILES
from tateti.text.language import Sentence
from tateti.ui.toolkit.events import Dropped


def tour(**options):
    """Yield a driver at each stop. `options` are given to every driver."""
    start = partial(Driver, **options)
    for part in (stops, tour_game.stops, tour_games.stops, tour_search.stops):
        yield from part(start)


def stops(start):
    """Yield the stops in the set-up, the picker and the help. `start` makes a driver."""
    driver = start(level="easy").play("b2").keys("esc")
    for rules in ("classic", "misere", "ultimate"):
        for level in CHOICES["level"][:-1]:
            yield driver.click(f"rules:{rules}", f"level:{level}")
    for rules in RULES_WITH_TILES:
        yield driver.click(f"rules:{rules}", "level:perfect")
    yield driver.click("mode:two-players", "name:X").type("Maximiliano José")
    yield driver.click("match:plus", "mode:watch")
    yield start(playing=False, bot=SimpleNamespace(name="my_minimax.py", allows_undo=True))
    yield driver.click("menu")

    yield driver.keys("esc").click("symbol:O")
    yield driver.type("★")
    driver.background.holding = True
    yield driver.click("picture")
    yield driver.send(Dropped("holiday.png", (0, 0)))
    driver.background.holding = False

    driver.keys("esc esc f1")
    for rules in RULES_WITH_TILES:
        yield driver.click(f"rules:{rules}")
    yield driver.click("page:keys")
    yield driver.keys("esc").click("rules:classic").keys("e f1").click("page:more")

    driver = start(playing=False)
    folder = "/home/someone/.local/share/tateti"
    file = "tateti-damaged-1.json"
    driver.problems.append(Sentence("storage.old_unreadable", {"folder": folder, "file": file}))
    yield driver.tick()
