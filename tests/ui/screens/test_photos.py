"""Playing with pictures, which have no name and fill their cells."""

import io

import pytest
from PIL import Image

from support import games
from support.driver import Driver
from support.tour_game import play_out
from tateti.game.symbols import picture_symbol
from tateti.ui.toolkit.theme import THEMES


def photo(colour):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "png")
    return picture_symbol(file.getvalue())


PHOTOS = (photo("red"), photo("blue"))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "You could have won at once. You didn't block c2, so the computer can win there."),
        ({"lang": "es"}, "No bloqueaste c2, y la computadora puede ganar ahí."),
        ({"names": ("Ana", "Ben"), "mode": "two-players"}, "After a2, Ana can force a win"),
    ],
)
def test_sentences_call_the_players_what_their_cards_do(options, said):
    driver = play_out(Driver(symbols=PHOTOS, **options), games.O_WINS)
    assert driver.keys("h").says(said)
    for keys in ("enter", "esc esc e", "b"):
        assert not driver.keys(keys).says("Player ")
        assert not driver.says("Jugador ")


def test_the_title_keeps_the_number_that_the_sentences_drop():
    driver = play_out(Driver(symbols=PHOTOS, rules="misere"), games.X_WINS)
    assert driver.screen.title == "Tateti — Player 2 wins"
    assert driver.says("You made three in a row")
    assert driver.keys("w").says("The computer played b2")


def test_the_winning_line_shows_between_photos():
    driver = Driver(symbols=PHOTOS, mode="two-players").play(games.X_WINS).wait(2)
    cell = driver.screen.board.view.rects[1]
    (piece,) = (call[2] for call in driver.drawn("picture") if cell.contains(call[2].centre))
    assert piece.w < 0.7 * cell.w


def test_ultimates_last_move_has_a_frame_clear_of_its_photo():
    driver = Driver(symbols=PHOTOS, mode="two-players", rules="ultimate").click("e5").wait(1)
    cell = driver.control("e5").rect
    (piece,) = (call[2] for call in driver.drawn("picture") if cell.contains(call[2].centre))
    frames = [call[1] for call in driver.drawn("box") if call[3:5] == (THEMES["light"].ink, 3)]
    assert [frame.centre for frame in frames] == [pytest.approx(cell.centre)]
    assert frames[0].w > piece.w + 10


def test_a_numbered_players_turn_has_its_article():
    driver = Driver(symbols=PHOTOS, mode="two-players", lang="es")
    assert driver.says("Turno del jugador 1")
    assert driver.screen.title == "Tateti — Turno del jugador 1"
