from itertools import product

import pytest

from tateti.ui.toolkit.layout import layout, page_scale


def in_window(width, height):
    scale = page_scale(width, height)
    return layout(width / scale, height / scale), scale


def test_at_any_size_the_parts_are_on_the_page_apart_and_large_enough():
    for size in product(range(480, 4000, 97), range(360, 2400, 61)):
        (page, _, heading, content, _, board, panel, tall), scale = in_window(*size)
        assert board.w == board.h >= 280
        assert panel.w >= 187.9
        assert (panel.y > board.bottom) if tall else (panel.x > board.right)
        assert heading.bottom < content.y == board.y
        assert min(board.x, panel.x) > 0
        assert panel.right < page.w
        assert panel.bottom < page.h
        assert 13 * scale >= 11


def test_a_tall_window_has_a_board_of_its_full_width():
    parts, _ = in_window(600, 1060)
    assert parts.tall
    assert parts.board.w == pytest.approx(parts.content.w)


def test_a_large_window_grows_the_board_more_than_the_buttons():
    (first, one), (large, scale) = in_window(640, 480), in_window(1920, 1080)
    assert one == 1 < scale < large.board.w * scale / first.board.w / 1.4
