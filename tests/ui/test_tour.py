"""What must hold on every screen, checked at each stop of the tour in support/tour.py."""

from collections import deque
from itertools import combinations

import pytest

from support.colours import contrast
from support.driver import FakeCanvas
from support.reviewed import small_searches
from support.tour import tour
from tateti.game.symbols import Symbol
from tateti.position import rules_of
from tateti.text.language import load_language, shipped_languages
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import page_scale
from tateti.ui.toolkit.painter import ELLIPSIS
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.theme import THEMES, mix
from tateti.ui.toolkit.widgets import DIRECTIONS, moved_focus


@pytest.fixture
def fonts():
    with Fonts() as fonts:
        yield fonts


@pytest.fixture(autouse=True)
def quick_estimates():
    with small_searches():
        yield


# Size, language and theme. Text is longest in Spanish, and has least room in the smallest window.
TIGHTEST = ((480, 360), "es", "dark")
PLAIN = ((640, 480), "en", "light")
LONG_NOTICE = " ".join(["Ese texto no es una posición, y esta frase lo explica."] * 3)
OTHERS = [
    PLAIN,
    ((480, 360), "en", "light"),
    ((600, 1060), "es", "contrast"),
    ((1920, 1080), "en", "dark"),
    ((480, 360), "es-AR", "contrast"),
    ((480, 700), "es", "light"),
    ((1920, 1080), "es", "contrast"),
    ((600, 1060), "en", "light"),
    ((640, 480), "es", "light"),
]


def set_view(driver, size, lang, theme):
    driver.controller.preferences.override(lang=lang, theme=theme)
    driver.resize(*size)


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def inside(inner, outer):
    corners = (inner.x, inner.y), (inner.right, inner.bottom)
    return all(map(outer.inset(-0.01).contains, corners))


def text_faults(driver, fonts):
    """Yield each text that, in the real font, is tiny, cut, off the page, faint or over another."""
    scale, canvas = page_scale(*driver.desktop.size), FakeCanvas()
    canvas.text_width = lambda text, size, bold: (
        fonts.width(text, round(size * scale), bold) / scale
    )
    driver.app.draw(canvas)
    settings, grounds, written = driver.controller.settings, [], []
    for method, *details in canvas.calls:
        if method == "box" and not details[3]:  # filled, so it hides what it covers
            rect, _, fill, _, opacity = details
            grounds.append((rect, fill, opacity))
            if opacity == 1 and rect.h > 10:
                written = [(text, box) for text, box in written if not overlap(box, rect)]
        elif method == "text":
            text, (x, y), size, bold, colour = details
            box = Rect(x, y - 0.4 * size, canvas.text_width(text, size, bold), 0.8 * size)
            written.append((text, box))
            behind, middle = THEMES[settings.theme].paper, box.centre
            for _, fill, opacity in (ground for ground in grounds if ground[0].contains(middle)):
                behind = fill if opacity == 1 else mix(behind, fill, opacity)
            faults = {
                "tiny": size < (11 if len(text) > 1 else 8),  # a lone sign needs less
                "cut short": is_cut_short(text, driver),
                "off the page": not inside(box, Rect(0, 0, *driver.desktop.page_size)),
                "faint": contrast(colour, behind) < 4.5,
            }
            yield from (f"{fault}: {text}" for fault, found in faults.items() if found)
    yield from (f"{a} over {b}" for (a, p), (b, q) in combinations(written, 2) if overlap(p, q))


def is_cut_short(text, driver):
    """Say whether the text was cut to fit. A line with a person's own name is allowed to be."""
    if not text.endswith(ELLIPSIS) or any(
        name[:4] in text for name in driver.controller.settings.names if name
    ):
        return False
    ending = text.split()[-1]
    return not any(entry.endswith(ending) for entry in driver.controller.translate.entries.values())


def control_faults(driver):
    page = driver.screen.layout.page
    return [
        f"off the page: {c.name}" for c in driver.app.router.controls if not inside(c.rect, page)
    ]


def test_everything_fits_and_stands_out_in_every_size_language_and_theme(fonts, sweep):
    """Each stop is checked in the tightest view and in one other, or with --whole in them all.

    The first stop on each screen is always checked in every view.
    """
    assert {lang for _, lang, _ in OTHERS} == set(shipped_languages())
    faults, seen, in_turn = {}, set(), deque(OTHERS)
    for driver in tour(symbols=(Symbol("triangle"), Symbol("square"))):
        # The list turns round by one at each stop, so that a sample of one is a different view.
        in_turn.rotate()
        others = sweep(in_turn, 1) if driver.showing in seen else OTHERS
        seen.add(driver.showing)
        for size, lang, theme in (TIGHTEST, *others):
            set_view(driver, size, lang, theme)
            for fault in (*text_faults(driver, fonts), *control_faults(driver)):
                faults.setdefault(fault, f"{driver.showing} {size} {lang} {theme}: {fault}")
        set_view(driver, *PLAIN)
    assert not faults, "\n".join(faults.values())


def test_a_notice_covers_nothing_on_any_screen(fonts, request):
    """With a long notice, every text is still whole, and every control is above it."""
    faults, seen = {}, set()
    for driver in tour():
        if driver.showing in seen and not request.config.getoption("--whole"):
            continue
        seen.add(driver.showing)
        for view in (TIGHTEST, PLAIN):
            set_view(driver, *view)
            stack = driver.app.stack
            stack.notices.clear()
            stack.show_notice(LONG_NOTICE)
            assert driver.tick().says(LONG_NOTICE)
            foot = stack.layout.foot
            covered = [text for _, text, (_, y), *_ in driver.drawn("text") if y > foot.y]
            assert " ".join(covered) == LONG_NOTICE
            assert not [c.name for c in driver.app.router.controls if overlap(c.rect, foot)]
            for fault in text_faults(driver, fonts):
                faults.setdefault(fault, f"{driver.showing} {view}: {fault}")
            stack.notices.clear()
    assert not faults, "\n".join(faults.values())


def test_every_control_is_reached_by_keys_shows_the_focus_and_answers_to_hover():
    seen = set()
    for driver in tour():
        if driver.showing in seen or driver.app.wake_at < NEVER:
            continue
        seen.add(driver.showing)
        front, controls = driver.app.stack.front, driver.app.router.controls
        usable, focus = {control.name for control in controls if control.action}, front.focus
        keys = ["tab", *DIRECTIONS] if front.arrows_move_focus else ["tab"]
        assert reached(controls, focus, keys) >= usable
        driver.hover((0, 0)).app.stack.using_keys, pictures = True, set()
        for front.focus in usable:
            pictures.add(tuple(driver.tick().drawn("box")))
        assert len(pictures) == len(usable), driver.showing
        driver.app.stack.using_keys, front.focus = False, focus
        plain = driver.tick().drawn()
        # A cell that is taken does not answer to the pointer, so the cells are left out.
        cells = rules_of(front.position).cells if front.position else ()
        for name in usable - set(cells):
            assert driver.hover(name).drawn() != plain, (driver.showing, name)
    assert len(seen) >= 10


def reached(controls, focus, keys):
    """Return the names of the controls that these keys can bring the focus to."""
    found, frontier = set(), {focus}
    while frontier:
        found |= frontier
        frontier = {moved_focus(controls, name, key) for name in frontier for key in keys} - found
    return found


@pytest.mark.parametrize("code", shipped_languages())
def test_the_font_has_every_character_of_the_catalogue(fonts, code):
    characters = set("".join(load_language(code).entries.values())) - set(" \n")
    assert [character for character in characters if not fonts.has(character)] == []
