"""The tour's stops in My games, among people, in a game by message, at Matched and in Practice."""

import tempfile
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from support import games
from support.practising import MISSED_BLOCK, TODAY, keep
from support.reviewed import random_ultimate
from support.tour_game import NAMES, play_out
from tateti.game.person import Person
from tateti.game.symbols import Symbol
from tateti.learn.lessons import lesson_steps
from tateti.saving.people import keep_person
from tateti.saving.state import SavedData
from tateti.saving.storage import Storage

PEOPLE = Person("Ana", Symbol("star")), Person("Maximiliano", Symbol("heart")), Person("Caro")


def stops(start):
    yield from _choosing(start)
    yield from _matched(start)
    yield from _by_message(start)
    with _in_a_folder(start) as (driver, folder):
        yield from _my_games(driver, folder)
    with _in_a_folder(start) as (driver, folder):
        yield from _practising(driver, folder)


@contextmanager
def _in_a_folder(start):
    with tempfile.TemporaryDirectory() as name:
        with closing(Storage(Path(name))) as storage:
            for person in reversed(PEOPLE):
                storage.write(partial(keep_person, person=person))
        driver = start(playing=False, folder=Path(name), names=("Ana", ""))
        driver.controller.today = lambda: TODAY
        try:
            yield driver, Path(name)
        finally:
            driver.quit()


def _choosing(start):
    driver = start(playing=False, saved=SavedData(people=PEOPLE), level="17")
    yield driver
    yield driver.click("level:matched")
    yield driver.click("mode:practice")
    yield driver.click("mode:two-players")
    yield driver.click("by_message")
    yield driver.click("people:O")
    yield driver.click("rename:1")
    yield driver.keys("ctrl+a").type("Caro").click("yes")
    yield driver.click("no", "people:O", "remove:1")
    crowd = [Person(f"Estudiante {number}") for number in range(30)]
    yield start(playing=False, saved=SavedData(people=crowd)).click("people:X")


def _matched(start):
    driver = play_out(start(), games.O_WINS).wait(2)
    yield driver
    yield driver.click("offer").wait(2)
    yield play_out(start(level="matched"), games.O_WINS).wait(2)
    yield play_out(start(level="matched").keys("h"), games.X_WINS).wait(2)
    yield start(level="17").play("b2").wait(2).choose("resign")
    driver = start(mode="two-players", names=NAMES).play("b2")
    yield driver.choose("resign")
    yield driver.click("yes").wait(2)


def _by_message(start):
    driver = (
        start(playing=False).paste('[Id "7"] [X "Maximiliano"] 1. a1 b1 2. a2 b2 3. c3').wait(2)
    )
    yield driver
    yield driver.play("a3").wait(2)
    yield driver.click("send")
    yield driver.play("c1")
    yield driver.keys("esc u").play("b3").wait(2)
    yield driver.paste("1. a1 a1")


def _my_games(driver, folder):
    yield driver.keys("g")
    keep(folder, games.DRAWN, -400, names=("", ""))
    keep(folder, "a1 b1 b2 c3 c1 a3", -40, "vanishing", names=NAMES)
    keep(folder, games.PLACING, -30, "three-pieces", "computer", names=("", ""))
    keep(folder, games.O_WINS, -20, "misere", names=("", ""))
    keep(folder, random_ultimate().moves[:30], -2, "ultimate", names=NAMES)
    keep(folder, random_ultimate().moves, -1, "ultimate", "computer", names=("Ana", ""))
    yield driver.keys("esc g")
    yield driver.keys("end")
    yield driver.keys("delete")
    yield driver.keys("esc").click("person")
    yield driver.click("person:1", "rules:misere")
    for later, step in enumerate((6, 10, 8, 9, 10, 11, 10), start=-6):
        fields = {"level": "matched", "step": step, "names": ("Ana", "")}
        keep(folder, games.O_WINS, later, mode="computer", **fields)
    yield driver.keys("esc g")
    for rules, mine, theirs in [("classic", "b2", "a1"), ("ultimate", "e5", "a1")]:
        message = f'[Id "{rules}"] [Rules "{rules}"] [X "Maximiliano"] 1. '
        yield driver.paste(message + mine).keys("g")
        yield driver.paste(message + theirs)
        driver.click("no")


def _practising(driver, folder):
    keep(folder, MISSED_BLOCK, -100)
    yield driver.click("mode:practice", "play")
    yield driver.click("c3").wait(2)
    yield driver.keys("h")
    yield driver.click("a3").wait(2)
    yield driver.keys("n")
    yield driver.keys("f1")
    yield driver.keys("esc esc")
    driver.click("rules:ultimate", "lessons")
    for step in lesson_steps("ultimate"):
        yield driver
        if step.name in ("send", "line"):
            yield driver.keys("h")
        driver.keys("n")
