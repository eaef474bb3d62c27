"""The colours of the three themes. A colour is a number, written as 0xRRGGBB."""

from typing import NamedTuple


class Theme(NamedTuple):
    """One theme's colours, each named after what it is used for."""

    paper: int  # the page
    card: int  # cells, buttons and popups
    hover: int  # a card under the pointer
    highlight: int  # a suggested move
    open_board: int  # in Ultimate, a small board that the next move can go in
    lines: int
    quiet_lines: int  # in Ultimate, the lines of the other small boards
    focus: int  # the ring round the control that has the keyboard's focus
    ink: int  # text
    muted: int  # text of less importance
    first: int  # X's pieces
    second: int  # O's pieces
    first_tint: int
    second_tint: int

    def player(self, player: str) -> int:
        """Return the colour of the pieces of "X" or "O"."""
        return self.first if player == "X" else self.second

    def tint(self, player: str) -> int:
        """Return the background that goes with the pieces of "X" or "O"."""
        return self.first_tint if player == "X" else self.second_tint


THEMES = {
    "light": Theme(
        paper=0xF6F3EC,
        card=0xFFFFFF,
        hover=0xF1EDE3,
        highlight=0xF5E3A6,
        open_board=0xFCF6E2,
        lines=0xDDD7CA,
        quiet_lines=0xDDD7CA,
        focus=0x1F6BFF,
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
        open_board=0x313027,
        lines=0x434A57,
        quiet_lines=0x434A57,
        focus=0x5C9DFF,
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
        open_board=0x3030C0,
        lines=0xB8B8B8,
        quiet_lines=0x707070,
        focus=0xFF6BF0,
        ink=0xFFFFFF,
        muted=0xE8E8E8,
        first=0xFFD60A,
        second=0x5CEBFF,
        first_tint=0x3D3300,
        second_tint=0x00363F,
    ),
}


def channels(colour: int) -> tuple[int, int, int]:
    """Return a colour's red, green and blue, each from 0 to 255."""
    return colour >> 16, colour >> 8 & 0xFF, colour & 0xFF


def mix(colour: int, other: int, fraction: float) -> int:
    """Return the colour that lies `fraction` of the way from `colour` to `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * fraction) for a, b in pairs))
