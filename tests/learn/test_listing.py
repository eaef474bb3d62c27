import pytest

from tateti import Position
from tateti.analysis import METHODS
from tateti.learn import listing as listing_module
from tateti.learn.exploration import TEACHING_POSITION
from tateti.learn.listing import SOURCE, compiled_source, listing
from tateti.learn.trace import SearchTrace, Step

TEXT = SOURCE.read_text("utf-8")


def marked(step, source=TEXT):
    """Return the text of the marked lines, as an editor would find them by their numbers."""
    lines = source.splitlines()
    return [lines[number - 1].strip() for number in sorted(listing(source, step).marked)]


def at(method, moves, kind):
    node = SearchTrace(Position(TEACHING_POSITION), method).root
    for move in moves.split():
        node = next(child for child in node.children if child.move == move)
    return Step(kind, node)


@pytest.mark.parametrize(
    ("method", "moves", "kind", "beginnings"),
    [
        ("minimax", "", "try", ["cdef int x, y, value, best_value = -UNBEATEN"]),
        ("minimax", "c1", "try", ["add_piece(board, x, y, player)", "value = minimax(board, 1,"]),
        ("minimax", "c1 b2", "try", ["add_piece(board, x, y, mover)", "value = minimax("]),
        ("minimax", "c1 b2", "settle", ["if is_winner(", "return search.sign"]),
        ("minimax", "c2 c1 c3 b2", "settle", ["if is_winner(", "return search.sign"]),
        ("minimax", "c1 b2", "pass", ["best_value = max(best_value, value) if"]),
        ("minimax", "c1", "settle", ["return best_value"]),
        ("minimax", "b2", "pass", ["if value > best_value:", "best_value =", "search.best_cell"]),
        ("alpha-beta", "c1 b2", "pass", ["best_value = min(", "beta = min("]),
        ("alpha-beta", "b2", "pass", ["best_value = max(", "alpha = max("]),
        ("alpha-beta", "c2", "settle", ["if alpha >= beta:", "return best_value"]),
        ("cached", "c3", "settle", ["if settles(", "return search.table.score"]),
        ("cached", "c1", "settle", ["if alpha >= beta:", "break"]),
        ("cached", "b2", "settle", ["remember(", "return best_value"]),
    ],
)
def test_each_kind_of_step_marks_the_lines_that_do_it(method, moves, kind, beginnings):
    lines = marked(at(method, moves, kind))
    assert len(lines) == len(beginnings), lines
    assert all(map(str.startswith, lines, beginnings)), lines


@pytest.mark.parametrize("method", METHODS)
def test_every_step_marks_a_line_of_its_own_function(method):
    trace = SearchTrace(Position(TEACHING_POSITION), method, 3)
    names = {"minimax": ("minimax(", "ia_move("), "alpha-beta": "alpha_beta(", "cached": "cached("}
    for step in map(trace.step, range(trace.last_step + 1)):
        lines, numbers = listing(TEXT, step)
        assert lines[0].text.removeprefix("cdef int ").startswith(names[method])
        assert lines[-1].text == "    return best_value"
        assert numbers
        if step.kind == "settle" and step.node.at_horizon:
            assert "search.horizon" in marked(step)[0]


def test_the_marks_follow_a_students_edits():
    step = at("alpha-beta", "c2", "settle")
    edited = "# my notes\n\n" + TEXT.replace(
        "                if alpha >= beta:\n",
        "# if alpha >= beta: was here\n"
        "                if beta <= alpha:\n                    x = 0\n",
    )
    for source in (edited, edited.replace("\n", "\r\n")):
        assert marked(step, source) == ["if beta <= alpha:", "x = 0", "return best_value"]
    assert marked(step, TEXT.replace("alpha >= beta", "is_hopeless(alpha, beta)")) == []
    assert listing(TEXT.replace("alpha_beta", "poda"), step).lines == []


def test_a_file_that_is_not_the_compiled_one_is_not_shown(tmp_path, monkeypatch):
    assert compiled_source().splitlines() == TEXT.splitlines()
    monkeypatch.setattr(listing_module, "SOURCE", tmp_path / SOURCE.name)
    assert compiled_source() is None
    (tmp_path / SOURCE.name).write_text(TEXT.replace("WIN - depth", "1"), "utf-8")
    assert compiled_source() is None
