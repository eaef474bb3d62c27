"""How well two colours stand apart."""

from functools import cache

from tateti.ui.toolkit.theme import channels


@cache
def contrast(*colours):
    """WCAG's ratio."""

    def luminance(colour):
        levels = [channel / 255 for channel in channels(colour)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)
