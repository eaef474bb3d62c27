import pytest

from support.colours import contrast
from tateti.game.settings import CHOICES
from tateti.ui.toolkit.theme import THEMES, mix


@pytest.mark.parametrize("name", CHOICES["theme"])
def test_the_palette(name):
    theme = THEMES[name]
    least = 7 if name == "contrast" else 4.5
    for ground in (theme.paper, theme.card, theme.hover, theme.highlight, *map(theme.tint, "XO")):
        assert min(contrast(theme.ink, ground), contrast(theme.muted, ground)) >= least
        assert min(contrast(theme.first, ground), contrast(theme.second, ground)) >= 3
    assert contrast(theme.card, mix(theme.ink, theme.card, 0.16)) >= least
