import pytest

from support.colours import contrast
from support.driver import Driver
from tateti.game.settings import CHOICES
from tateti.ui.toolkit.theme import THEMES, mix


@pytest.mark.parametrize("name", CHOICES["theme"])
def test_the_palette(name):
    theme = THEMES[name]
    least = 7 if name == "contrast" else 4.5
    for ground in (
        theme.paper,
        theme.card,
        theme.hover,
        theme.highlight,
        theme.open_board,
        *map(theme.tint, "XO"),
    ):
        assert min(contrast(theme.ink, ground), contrast(theme.muted, ground)) >= least
        assert min(contrast(theme.first, ground), contrast(theme.second, ground)) >= 3
    assert contrast(theme.card, mix(theme.ink, theme.card, 0.16)) >= least


@pytest.mark.parametrize("name", CHOICES["theme"])
def test_the_focus_on_a_rule_tile_is_unlike_the_chosen_tile(name):
    def outermost_edge(control):
        rect = driver.control(control).rect
        around = [box for box in driver.drawn("box") if box[1].centre == pytest.approx(rect.centre)]
        _, place, _, colour, stroke, _ = max(
            (box for box in around if box[4]), key=lambda box: box[1].w
        )
        return colour, stroke, place.w - rect.w

    driver = Driver(playing=False, theme=name).keys("tab")
    driver.screen.focus = "rules:misere"
    chosen_colour, chosen_stroke, _ = outermost_edge("rules:classic")
    colour, stroke, overhang = outermost_edge("rules:misere")
    assert contrast(colour, THEMES[name].paper) >= 3
    assert contrast(colour, chosen_colour) >= 2  # so they differ in grey too
    assert stroke >= 1.5 * chosen_stroke
    assert overhang > 2 * stroke
