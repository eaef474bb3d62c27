import pytest

from support import games
from support.driver import Driver
from tateti.ui.toolkit.events import Pointer


def pieces(driver):
    """(name, rect, opacity) of each piece drawn on the board."""
    board = driver.screen.layout.board
    images = [call for call in driver.drawn("image") if call[1].startswith("pieces/")]
    return [
        (name, rect, opacity) for _, name, rect, _, opacity in images if board.contains(rect.centre)
    ]


@pytest.fixture
def sliding():
    return Driver(mode="two-players", rules="three-pieces").play(games.PLACING).wait(1)


def test_a_preview_follows_the_pointer_over_free_cells_only():
    driver = Driver(mode="two-players").play("a1").wait(1)
    assert [(name, o < 1) for name, _, o in pieces(driver.hover("b2"))] == [
        ("pieces/o", True),
        ("pieces/x", False),
    ]
    assert len(pieces(driver.hover("a1"))) == 1


def test_a_piece_lands_centred_in_150_ms_and_then_the_line_appears():
    driver = Driver("XX./OO./... X", mode="two-players")
    centre = driver.place("c1")
    assert pieces(driver.play("c1"))[-1][2] < 1
    assert driver.drawn("line") == []
    _, rect, opacity = pieces(driver.wait(0.17))[-1]
    assert rect.centre == pytest.approx(centre)
    assert opacity == 1
    early, late = (driver.wait(pause).drawn("line")[0][4] for pause in (0.05, 1))
    assert 0 < early < late


def test_digits_appear_once_a_key_is_used():
    driver = Driver("XX./OO./... X", mode="two-players").hover("c1")
    assert [text for text in driver.texts if text.isdigit()] == []
    assert [text for text in driver.keys("left").texts if text.isdigit()] == [*"36789"]


@pytest.mark.parametrize(
    "slide",
    [
        lambda driver: driver.click("a1", "a2"),
        lambda driver: driver.drag("a1", "a2"),
        lambda driver: driver.click("a1").drag("a1", "a2"),
        lambda driver: driver.click("c1", "a1", "a2"),
        lambda driver: driver.keys("1 4"),
        lambda driver: driver.keys("left left up up enter down space"),
    ],
)
def test_every_way_to_slide(sliding, slide):
    assert slide(sliding).moves[6:] == ["a1a2"]


@pytest.mark.parametrize(
    ("attempt", "explanation"),
    [
        (lambda driver: driver.click("a1", "a1", "a2"), "choose one of them"),
        (lambda driver: driver.drag("a1", "c2"), "one step"),
        (lambda driver: driver.drag("a1", "b1"), "already taken"),
        (lambda driver: driver.drag("a1", (600, 5)), "to a free point"),
        (lambda driver: driver.drag("b1", "b2"), "choose one of them"),
    ],
)
def test_a_slide_that_fails_is_explained(sliding, attempt, explanation):
    assert attempt(sliding).says(explanation)
    assert len(sliding.moves) == 6


def test_the_paths_and_the_selected_pieces_targets_are_shown(sliding):
    assert len(sliding.drawn("line")) == 16
    ends = [call[1][1] for call in sliding.click("a1").drawn("line")[16:]]
    assert ends == [sliding.place("a2"), sliding.place("b2")]


def test_a_drag_does_not_outlive_its_turn(sliding):
    sliding.send(Pointer("press", sliding.place("a1"))).keys("u")
    assert len(sliding.send(Pointer("release", sliding.place("a2"))).moves) == 5


def test_every_legal_slide_shows_its_value(sliding):
    values = [text for text in sliding.keys("v").texts if " in " in text or text == "Draw"]
    assert len(values) == len(sliding.controller.game.position.legal_moves) == 6
