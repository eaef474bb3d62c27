"""`tateti explore --dot`: the searched tree, for Graphviz."""

from collections.abc import Iterator
from html import escape
from itertools import islice

from tateti.learn.node_text import cut_off_text, limit_text, mirror_text, role, score_text
from tateti.learn.recording import Node, Recording
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.rules.picture import HIGHLIGHT, INK, MUTED, PIECES
from tateti.text.language import Language

MAX_NODES = 20_000

_FAINT = "#B9B2A3"  # darker than the window's lines, which would not print


def tree_as_dot(recording: Recording, depth: int, words: Language) -> str:
    nodes = list(islice(_statements(recording.root, depth, True, words), MAX_NODES + 1))
    if len(nodes) > MAX_NODES:
        raise ValueError(f"that tree has more than {MAX_NODES:,} nodes; try a smaller --depth")
    title = " · ".join(
        [
            str(recording.position),
            words(f"rules.{recording.position.rules}"),
            words(f"method.{recording.method}"),
            *([words("explorer.horizon_of", plies=recording.horizon)] if recording.horizon else []),
            words.counted("explorer.positions", recording.nodes),
        ]
    )
    keys = ["legend", "legend_pruned"] if recording.prunes else ["legend"]
    legend = _small(*(words(f"explorer.{key}") for key in keys))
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


def _statements(node: Node, depth: int, on_best_line: bool, words: Language) -> Iterator[str]:
    """One item for each board drawn, with the edge that leads to it."""
    name = f"n{node.index}"
    caption_height = 56 if node.recording.prunes else 28
    board = _board(node.position, node.last_move, _caption(node, words), caption_height)
    statement = f"  {name} [label=<{board}>]"
    if node.parent:
        style = f', penwidth=3, color="{INK}"' if on_best_line else ""
        statement += f'\n  n{node.parent.index} -> {name} [label=" {node.move}"{style}]'
    yield statement

    if node.depth < depth:
        best = node.best_child()
        for child in node.children:
            yield from _statements(child, depth, on_best_line and child == best, words)
        for move in node.skipped:
            caption = _small(words("explorer.skipped"))
            board = _board(node.position.play(move), None, caption, caption_height, faded=True)
            yield (
                f"  {name}_{move} [label=<{board}>]\n"
                f'  {name} -> {name}_{move} [label=" {move}", style=dashed, color="{_FAINT}"]'
            )


def _caption(node: Node, words: Language) -> str:
    return f"<B>{score_text(node)}</B><BR/>{_small(*_notes(node, words))}"


def _notes(node: Node, words: Language) -> Iterator[str]:
    if node.position.outcome:
        yield words("explorer.end")
    elif node.at_horizon:
        yield words("explorer.at_horizon")
    elif node.from_table:
        yield from (words("explorer.table"), mirror_text(words, node))
    else:
        yield role(node)
        if node.recording.prunes:
            yield f"α = {limit_text(node.alpha)}, β = {limit_text(node.beta)}"
            if node.skipped:
                yield from (words("explorer.cut_off") + ":", cut_off_text(node))


def _board(
    position: Position, move: str | None, caption: str, height: int, faded: bool = False
) -> str:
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
    return f'<FONT POINT-SIZE="9" COLOR="{MUTED}">{"<BR/>".join(map(escape, lines))}</FONT>'
