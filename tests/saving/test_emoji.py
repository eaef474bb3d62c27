import io
from pathlib import Path

import pytest
from PIL import Image

from support.fonts import has_emoji_font
from tateti.errors import SymbolError
from tateti.saving import emoji
from tateti.saving.emoji import emoji_symbol

pytest.importorskip("uharfbuzz")

# Built as Windows' font is: coloured outlines, and plain letters in place of flags. Its cat is an
# orange bar over a blue square, and its cat joined to a pizza has those colours swapped.
LAYERS = Path(__file__).parents[1] / "samples/layers.ttf"
ORANGE, BLUE = (255, 102, 0, 255), (0, 102, 255, 255)
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")


@pytest.fixture
def use_font(monkeypatch):
    def forget():
        emoji._font.cache_clear()
        emoji_symbol.cache_clear()

    def use(name, size=109):
        monkeypatch.setattr(emoji, "FONTS", {str(name): size})
        forget()

    yield use
    forget()


@pytest.fixture
def noto(use_font):
    use_font("NotoColorEmoji.ttf")
    if not has_emoji_font():
        pytest.skip("Noto Color Emoji is not installed")


def drawn(text):
    return Image.open(io.BytesIO(emoji_symbol(text).png))


@pytest.mark.parametrize(("text", "colours"), [("🐱", [ORANGE, BLUE]), ("🐱‍🍕", [BLUE, ORANGE])])
def test_outlines_are_painted_upright_and_joined(use_font, text, colours):
    use_font(LAYERS)
    picture = drawn(text)
    spots = [picture.getpixel(spot) for spot in [(120, 40), (40, 120), (120, 120)]]
    assert spots == [*colours, (0, 0, 0, 0)]
    assert emoji_symbol(text).emoji == text
    assert not emoji_symbol(text).is_photo


@pytest.mark.parametrize("text", ["🐶", "🍕‍🐱", "🐱🏽", "🇦🇷", SCOTLAND, "🐱🐱", "A", ""], ids=ascii)
def test_what_the_font_lacks_is_refused(use_font, text):
    use_font(LAYERS)
    with pytest.raises(SymbolError, match="cannot draw"):
        emoji_symbol(text)


def test_two_emoji_that_look_alike_are_two_files(use_font):
    use_font(LAYERS)
    assert emoji_symbol("🐱").name != emoji_symbol("🐱\ufe0f").name


def test_with_no_font_it_says_what_is_missing(use_font, tmp_path):
    use_font(tmp_path / "absent.ttf")
    assert not has_emoji_font()
    with pytest.raises(SymbolError, match="emoji font"):
        emoji_symbol("🐱")


def test_a_font_of_bitmaps(noto):
    pictures = [drawn(text) for text in ("👩", "👩‍🚀", "👩🏽", "🇦🇷", SCOTLAND, "1\ufe0f\u20e3")]
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)
    ball = drawn("⚽")
    assert ball.width == pytest.approx(ball.height, rel=0.03)
    for lacking in ("🇦🇦", "🐱‍🍕"):
        with pytest.raises(SymbolError, match="cannot draw"):
            emoji_symbol(lacking)
