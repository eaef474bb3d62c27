from support.driver import FakeCanvas
from tateti.ui.toolkit.painter import fit_line, fit_paragraph

CANVAS = FakeCanvas()  # where a character is 0.4 of the size wide


def test_a_line_shrinks_before_it_is_cut_short():
    fitted = [fit_line(CANVAS, "Maximiliano", width, 15, False) for width in (70, 53, 30)]
    assert fitted == [("Maximiliano", 15), ("Maximiliano", 12), ("Maxim…", 11)]


def test_a_paragraph_wraps_then_shrinks_and_then_is_cut_short():
    text = "one two three\nfour"
    assert fit_paragraph(CANVAS, text, 50, 99, 15, False) == (["one two", "three", "four"], 15)
    assert fit_paragraph(CANVAS, text, 63, 35, 15, False) == (["one two three", "four"], 12)
    assert fit_paragraph(CANVAS, text, 63, 15, 15, False) == (["one two three…"], 11)


def test_a_word_that_is_too_wide_shrinks_its_whole_paragraph():
    lines, size = fit_paragraph(CANVAS, "Gana la computadora", 66, 99, 20, False)
    assert lines == ["Gana la", "computadora"]
    assert size == 15
