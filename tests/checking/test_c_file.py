import sys
import tempfile

import pytest

from support.bots import failure, needs_compiler, refusal, started, written
from tateti import Position
from tateti.checking.loading import open_bot

pytestmark = needs_compiler
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="Wine hides a stack overflow")

# Where X stands says what it does.
MOODY = """
    #include <stdio.h>
    #include <stdlib.h>
    static int board[3][3];
    static void ia_move(int player) {
        if (board[0][0] && board[1][0]) { board[0][0] = 0; board[0][1] = player; return; }
        if (board[0][0]) *(volatile int *)0 = 1;
        if (board[1][0]) for (;;) if (player) player--;
        if (board[2][0]) { puts("no way"); exit(4); }
        if (board[0][1]) return;
        if (board[1][1]) { board[1][1] = player; return; }
        if (board[2][1]) { board[0][0] = 1; return; }
        if (board[0][2]) ia_move(player);
        if (board[1][2]) { board[0][0] = board[1][0] = player; return; }
        if (board[2][2]) { scanf("%d", &player); *(volatile int *)0 = 1; }
        puts("a1"); fflush(stdout);
        board[2][1] = player;
    }
"""

WHOLE_PROGRAM = """
    // Año 2: ¡búsqueda!
    #include <SDL2/SDL.h>
    #include "SDL_ttf.h"
    #include "tablero.h"
    #undef main
    SDL_Renderer *renderer = NULL;
    const char *IMG_PATH = "ficha.png";
    void SDL_DrawPiece(int x) { SDL_Rect r = {x, 0, 9, 9}; SDL_RenderFillRect(renderer, &r); }
    void ia_move(int player) { board[0][0] = player; }
    /* void ia_move_minimax(int player) { */
    void ia_move_minimax(int player) {
        SDL_Delay(100000);
        SDL_DrawPiece(1);
        board[SDL_max(0, SDL_abs(-1))][(int)fmax(sqrt(4.0 * player), 0)] = player;
    }
    int main(int argc, char *args[]) {
        SDL_Event e;
        TTF_Font *font = TTF_OpenFont(IMG_PATH, 9);
        for (;;)
            if (SDL_PollEvent(&e) && e.type == SDL_KEYDOWN)
                switch (e.key.keysym.sym) { case SDLK_a: case SDLK_ESCAPE: return e.button.x; }
    }
"""


@pytest.fixture(scope="module")
def moody(tmp_path_factory):
    with started(written(tmp_path_factory.mktemp("bot") / "moody.c", MOODY)) as bot:
        yield bot


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        ("a1", "crashed (SIGSEGV)"),
        ("c1", "placed no piece"),
        ("a2", "placed no piece"),
        ("b2", "b2 is already taken"),
        ("c2", "had to place one 2, but left a1 = 1"),
        ("b3", "several cells changed: a1 = 2, b1 = 2. Does it undo"),
        ("c3", "asked for input"),
        pytest.param("a3", "endless recursion", marks=not_on_windows),
    ],
)
def test_a_failure_is_told_and_the_next_answer_is_good(moody, cell, told):
    assert told in failure(moody, str(Position().play(cell)))
    assert moody.ask(Position()) == "c2"  # board[2][1]


def test_a_crash_and_an_endless_loop_are_told_with_their_lines(moody, monkeypatch):
    assert "In moody.c, line 6: if (board[0][0]) *(" in failure(moody, "X../.../...")
    monkeypatch.setattr(moody.supervisor, "seconds", 0.05)
    assert "within 0.05 s. In moody.c, line 7" in failure(moody, ".X./.../...")


def test_it_may_slide_a_piece_but_knows_only_the_small_board(moody):
    assert moody.ask(Position("XOX/..O/OX. X", rules="three-pieces")) == "a1a2"
    assert "only the 3×3 board" in failure(moody, rules="ultimate")


def test_a_whole_sdl_program_plays_by_its_minimax_and_leaves_nothing(tmp_path, monkeypatch):
    folder, temporary = tmp_path / "trabajo práctico", tmp_path / "temporary"
    written(folder / "tablero.h", "int board[3][3] = {0};")
    source = written(folder / "ttt.c", WHOLE_PROGRAM, "latin-1")
    temporary.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with open_bot(source, 60) as bot:
        assert bot.ask(Position()) == "b3"
    assert sorted(path.name for path in folder.iterdir()) == ["tablero.h", "ttt.c"]
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("int board[3][3];\nvoid ia_move(int p) { if (p) {\n}", "does not compile: mine.c:3:"),
        (
            "int board[3][3], gone(void);\nvoid ia_move(int p) { gone(); }",
            "gone is declared or used, but never defined",
        ),
        ("char board[3][3];\nvoid ia_move(int p) {}", "It has: ia_move(p)."),
        (
            "void f(int board[3][3]) {}\nvoid ia_move(void) { int board[9]; }",
            "f(board); ia_move().",
        ),
    ],
)
def test_what_does_not_build_says_why(tmp_path, source, told):
    assert told in refusal(written(tmp_path / "mine.c", source))


def test_the_compiler_is_the_one_that_cc_names(tmp_path, monkeypatch):
    source = written(tmp_path / "mine.c", "")
    monkeypatch.setenv("CC", "no-such-compiler -O2")
    assert "no program called 'no-such-compiler'" in refusal(source)
    monkeypatch.delenv("CC")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "no C compiler" in refusal(source)
