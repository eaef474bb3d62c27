"""The colours, as 0xRRGGBB."""

from typing import NamedTuple


class Theme(NamedTuple):
    paper: int
    card: int
    hover: int
    highlight: int
    lines: int
    ink: int
    muted: int
    first: int
    second: int
    first_tint: int
    second_tint: int

    def player(self, player: str) -> int:
        return self.first if player == "X" else self.second

    def tint(self, player: str) -> int:
        """A background for that player's pieces."""
        return self.first_tint if player == "X" else self.second_tint


THEMES = {
    "light": Theme(
        paper=0xF6F3EC,
        card=0xFFFFFF,
        hover=0xF1EDE3,
        highlight=0xF5E3A6,
        lines=0xDDD7CA,
        ink=0x22262E,
        muted=0x5A616E,
        first=0xC13A22,
        second=0x0B7772,
        first_tint=0xF9E2DC,
        second_tint=0xDCEFED,
    ),
    "dark": Theme(
        paper=0x16181D,
        card=0x23272F,
        hover=0x323843,
        highlight=0x4D4218,
        lines=0x434A57,
        ink=0xEFEDE7,
        muted=0xB4BAC5,
        first=0xFF8F75,
        second=0x4FD1C5,
        first_tint=0x472C29,
        second_tint=0x1C3D3E,
    ),
    "contrast": Theme(
        paper=0x000000,
        card=0x000000,
        hover=0x383838,
        highlight=0x2A2A96,
        lines=0xB8B8B8,
        ink=0xFFFFFF,
        muted=0xE8E8E8,
        first=0xFFD60A,
        second=0x5CEBFF,
        first_tint=0x3D3300,
        second_tint=0x00363F,
    ),
}


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 0xFF, colour & 0xFF


def mix(colour: int, other: int, fraction: float) -> int:
    pairs = zip(channels(colour), channels(other), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * fraction) for a, b in pairs))
