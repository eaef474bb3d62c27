"""`tateti explore`: the search that the options ask for, and its tree for Graphviz."""

import shutil
import subprocess
from collections.abc import Iterator
from html import escape
from itertools import islice
from pathlib import Path

from tateti.command_line.options import DOT_DEPTH, ExploreOptions, position_argument
from tateti.command_line.output import print_in_utf8, print_result
from tateti.errors import FatalError, UsageError, quoted
from tateti.learn.exploration import SearchRequest, first_example
from tateti.learn.narration import cut_off_text, limit_text, mirror_text, role, score_text
from tateti.learn.trace import Node, SearchTrace
from tateti.position import Position, rules_of
from tateti.rules import DEFAULT_RULES
from tateti.rules.notation import CELLS
from tateti.rules.picture import HIGHLIGHT, INK, MUTED, PIECES
from tateti.text.language import Translator

MAX_NODES = 20_000  # Graphviz would take too long over more

_PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".gif")
_FAINT = "#B9B2A3"  # darker than the window's lines, which would not show in print


def asked_search(options: ExploreOptions) -> SearchRequest:
    """Return the position, the method and the horizon to explore. Raises UsageError."""
    for flag, value in [("--depth", options.depth), ("--output", options.output)]:
        if value is not None and not options.dot:
            raise UsageError.because("usage.needs_dot", flag=flag)
    rules = options.rules or DEFAULT_RULES
    if options.operands:
        position = position_argument(options.operands[0], rules)
    else:
        position = first_example(rules)
    if position.outcome:
        raise UsageError.because("usage.over", position=position)
    return position, options.method, options.horizon


def write_tree(options: ExploreOptions, translate: Translator) -> None:
    """Write the searched tree to standard output, or to the file that `--output` names."""
    position, method, horizon = asked_search(options)
    if not rules_of(position).has_tree:
        key = "usage.no_tree" if rules_of(position).solved else "usage.tree_too_large"
        raise UsageError.because(key, rules=position.rules)
    depth = DOT_DEPTH if options.depth is None else options.depth
    tree = tree_as_dot(SearchTrace(position, method, horizon), depth, translate)
    if options.output is None or options.output == "-":
        print_in_utf8()  # Graphviz reads nothing else
        print_result(tree)
        return
    content = f"{tree}\n".encode()
    if options.output.lower().endswith(_PICTURE_SUFFIXES):
        content = _drawn_by_graphviz(content, options.output)
    try:
        Path(options.output).write_bytes(content)
    except OSError as error:
        file = quoted(options.output, limit=200)
        raise FatalError.because("usage.cannot_write", file=file, cause=error.strerror) from error


def _drawn_by_graphviz(dot_text: bytes, file_name: str) -> bytes:
    """Return the picture, in the format that `file_name` ends with. Raises FatalError."""
    file = quoted(file_name, limit=200)
    graphviz = shutil.which("dot")
    if graphviz is None:
        raise FatalError.because("usage.needs_graphviz", file=file)
    picture_format = file_name.lower().rpartition(".")[2]
    drawing = subprocess.run([graphviz, f"-T{picture_format}"], input=dot_text, capture_output=True)
    if drawing.returncode != 0:
        cause = drawing.stderr.decode(errors="replace").strip()
        raise FatalError.because("usage.graphviz_failed", file=file, cause=cause)
    return drawing.stdout


# ---- The tree in Graphviz's language ------------------------------------------------------------


def tree_as_dot(trace: SearchTrace, depth: int, translate: Translator) -> str:
    """Return the first `depth` plies of a search in DOT, the language of Graphviz.

    Raises UsageError if that would draw more than `MAX_NODES` boards.
    """
    nodes = list(islice(_statements(trace.root, depth, True, translate), MAX_NODES + 1))
    if len(nodes) > MAX_NODES:
        raise UsageError.because("usage.too_deep")
    parts = [translate(f"rules.{trace.position.rules}"), translate(f"method.{trace.method}")]
    parts += [translate("explorer.horizon_of", plies=trace.horizon)] if trace.horizon else []
    size = translate.plural("explorer.positions", trace.nodes)
    title = " · ".join([str(trace.position), *parts, size])
    keys = ["legend", "legend_pruned"] if trace.prunes else ["legend"]
    legend = _small(*(translate(f"explorer.{key}") for key in keys))
    return "\n".join(
        [
            "digraph search {",
            f"  label=<{escape(title)}<BR/><BR/>{legend}>",
            '  graph [labelloc=t, fontname="Helvetica", ordering=out, splines=line, pad=0.2]',
            f'  node [shape=plain, fontname="Helvetica", fontsize=12, fontcolor="{INK}"]',
            f'  node [color="{_FAINT}"]',
            f'  edge [arrowhead=none, fontname="Helvetica", fontsize=10, color="{MUTED}"]',
            "  edge [tailport=s, headport=n]",
            *nodes,
            "}",
        ]
    )


def _statements(node: Node, depth: int, on_best_line: bool, translate: Translator) -> Iterator[str]:
    """Yield the DOT for each board of this subtree, with the edge that leads to it."""
    name = f"n{node.index}"
    caption_height = 56 if node.trace.prunes else 28
    caption = f"<B>{score_text(node)}</B><BR/>{_small(*_notes(node, translate))}"
    board = _board(node.position, node.last_move, caption, caption_height)
    statement = f"  {name} [label=<{board}>]"
    if node.parent:
        style = f', penwidth=3, color="{INK}"' if on_best_line else ""
        statement += f'\n  n{node.parent.index} -> {name} [label=" {node.move}"{style}]'
    yield statement

    if node.depth < depth:
        best = node.best_child()
        for child in node.children:
            yield from _statements(child, depth, on_best_line and child == best, translate)
        for move in node.skipped:
            caption = _small(translate("explorer.skipped"))
            board = _board(node.position.play(move), None, caption, caption_height, faded=True)
            yield (
                f"  {name}_{move} [label=<{board}>]\n"
                f'  {name} -> {name}_{move} [label=" {move}", style=dashed, color="{_FAINT}"]'
            )


def _notes(node: Node, translate: Translator) -> Iterator[str]:
    """Yield the lines under a node's score: why the search stopped there, or who chooses."""
    if node.position.outcome:
        yield translate("explorer.end")
    elif node.at_horizon:
        yield translate("explorer.at_horizon")
    elif node.from_table:
        yield from (translate("explorer.table"), mirror_text(translate, node))
    else:
        yield role(node)
        if node.trace.prunes:
            yield f"α = {limit_text(node.alpha)}, β = {limit_text(node.beta)}"
            if node.skipped:
                yield from (translate("explorer.cut_off") + ":", cut_off_text(node))


def _board(
    position: Position, move: str | None, caption: str, height: int, faded: bool = False
) -> str:
    """Return a board as an HTML table, with `move` highlighted and the caption under it."""
    cells = []
    for cell in CELLS:
        piece = position[cell]
        mark = f'<FONT COLOR="{_FAINT if faded else PIECES[piece]}">{piece}</FONT>' if piece else ""
        fill = f' BGCOLOR="{HIGHLIGHT}"' if cell == move else ""
        cells.append(f'<TD WIDTH="20" HEIGHT="20"{fill}>{mark}</TD>')
    rows = "".join(f"<TR>{''.join(cells[start : start + 3])}</TR>" for start in (0, 3, 6))
    board = (
        '<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0"'
        f' FIXEDSIZE="TRUE" WIDTH="62" HEIGHT="62">{rows}</TABLE>'
    )
    # Every caption gets the same height, so that the boards of one ply line up.
    stack = f'<TR><TD>{board}</TD></TR><TR><TD HEIGHT="{height}" VALIGN="TOP">{caption}</TD></TR>'
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">{stack}</TABLE>'


def _small(*lines: str) -> str:
    """Return the lines in small grey letters, as Graphviz's HTML."""
    return f'<FONT POINT-SIZE="9" COLOR="{MUTED}">{"<BR/>".join(map(escape, lines))}</FONT>'
