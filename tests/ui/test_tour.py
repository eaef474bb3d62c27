"""What must hold on every screen, checked at each stop of the tour in support/tour.py."""

from itertools import combinations

import pytest

from support.catalogues import entries_of
from support.colours import contrast
from support.driver import FakeCanvas
from support.reviewed import small_searches
from support.tour import tour
from tateti.game.symbols import Symbol
from tateti.position import rules_of
from tateti.text.language import shipped_languages
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.toolkit.events import NOWHERE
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
    return not any(
        entry.endswith(ending) for entry in entries_of(driver.controller.translate.code).values()
    )


def control_faults(driver):
    page = driver.screen.layout.page
    return [
        f"off the page: {c.name}" for c in driver.app.router.controls if not inside(c.rect, page)
    ]


def test_every_stop_of_the_tour(fonts, request):
    """The tour is long, so one walk serves every check.

    Each stop is checked in the tightest view. The first on each screen, or with --whole every one,
    is also checked in the other views, and with a notice.
    """
    assert {lang for _, lang, _ in OTHERS} == set(shipped_languages())
    faults, seen, tried_by_keys, button_counts = {}, set(), set(), set()
    for driver in tour(symbols=(Symbol("triangle"), Symbol("square"))):
        screen = driver.showing
        is_thorough = screen not in seen or request.config.getoption("--whole")
        seen.add(screen)
        for view in (TIGHTEST, *(OTHERS if is_thorough else ())):
            set_view(driver, *view)
            found = [*text_faults(driver, fonts), *control_faults(driver)]
            if screen == "GameScreen":
                check_icons(driver)
                button_counts.add(len(set(driver.names) - set(cells_of(driver.screen))))
            if is_thorough and view in (TIGHTEST, PLAIN):
                found += faults_with_a_notice(driver, fonts)
            for fault in found:
                faults.setdefault(fault, f"{screen} {view}: {fault}")
        set_view(driver, *PLAIN)
        if screen not in tried_by_keys and driver.app.wake_at == NEVER:
            tried_by_keys.add(screen)
            check_keys_focus_and_hover(driver)
    assert not faults, "\n".join(faults.values())
    assert max(button_counts) == 6
    assert len(tried_by_keys) >= 10


def cells_of(screen):
    return rules_of(screen.position).cells if screen.position else ()


def check_icons(driver):
    """Each of the game's buttons has an icon that no other has, for a child who cannot read."""
    cells, images = cells_of(driver.screen), driver.drawn("image")
    buttons = [control.rect for control in driver.screen.controls() if control.name not in cells]
    icons = [[call[1] for call in images if rect.contains(call[2].centre)] for rect in buttons]
    assert [len(on_button) for on_button in icons] == [1] * len(buttons)
    assert len({on_button[0] for on_button in icons}) == len(buttons)


def faults_with_a_notice(driver, fonts):
    """Check that a long notice covers nothing, and return the faults of the texts above it."""
    stack, own_notices = driver.app.stack, driver.app.stack.notices
    stack.notices = []
    stack.show_notice(LONG_NOTICE)
    texts, foot = driver.tick().drawn("text"), stack.layout.foot
    assert " ".join(text for _, text, (_, y), *_ in texts if y > foot.y) == LONG_NOTICE
    assert not [c.name for c in driver.app.router.controls if overlap(c.rect, foot)]
    faults = [f"with a notice, {fault}" for fault in text_faults(driver, fonts)]
    stack.notices = own_notices
    return faults


def check_keys_focus_and_hover(driver):
    """Each control is reached by keys, shows that it has the focus, and answers to the pointer."""
    front, controls = driver.app.stack.front, driver.app.router.controls
    usable, focus = {control.name for control in controls if control.action}, front.focus
    keys = ["tab", *DIRECTIONS] if front.arrows_move_focus else ["tab"]
    assert reached(controls, focus, keys) >= usable
    driver.hover(NOWHERE).app.stack.using_keys, pictures = True, set()
    for front.focus in usable:
        pictures.add(tuple(driver.tick().drawn("box")))
    assert len(pictures) == len(usable), driver.showing
    driver.app.stack.using_keys, front.focus = False, focus
    plain = driver.tick().drawn()
    # A cell that is taken does not answer to the pointer, so the cells are left out.
    for name in usable - set(cells_of(front)):
        assert driver.hover(name).drawn() != plain, (driver.showing, name)
    driver.hover(NOWHERE)


def reached(controls, focus, keys):
    """Return the names of the controls that these keys can bring the focus to."""
    found, frontier = set(), {focus}
    while frontier:
        found |= frontier
        frontier = {moved_focus(controls, name, key) for name in frontier for key in keys} - found
    return found


@pytest.mark.parametrize("code", shipped_languages())
def test_the_font_has_every_character_of_the_catalogue(fonts, code):
    characters = set("".join(entries_of(code).values())) - set(" \n")
    assert [character for character in characters if not fonts.has(character)] == []
