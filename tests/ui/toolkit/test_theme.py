import pytest

from support.tour import tour
from tateti.play.settings import CHOICES
from tateti.ui.toolkit.theme import THEMES, channels, mix


def contrast(*colours):
    """WCAG's ratio."""

    def luminance(colour):
        levels = [channel / 255 for channel in channels(colour)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", CHOICES["theme"])
def test_the_palette(name):
    theme = THEMES[name]
    least = 7 if name == "contrast" else 4.5
    for ground in (theme.paper, theme.card, theme.hover, theme.highlight):
        assert min(contrast(theme.ink, ground), contrast(theme.muted, ground)) >= least
        assert min(contrast(theme.first, ground), contrast(theme.second, ground)) >= 3
    assert contrast(theme.card, mix(theme.ink, theme.card, 0.16)) >= least


@pytest.mark.parametrize("name", CHOICES["theme"])
def test_all_text_on_every_screen_stands_out_from_what_is_really_behind_it(name):
    for driver in tour(theme=name):
        grounds = []
        for method, *details in driver.drawn():
            if method == "box" and len(details) == 3:
                grounds.append((details[0], details[2]))
            elif method == "text":
                text, at, _, _, colour = details
                behind = (fill for rect, fill in reversed(grounds) if rect.holds(at))
                assert contrast(colour, next(behind, THEMES[name].paper)) >= 4.5, text
