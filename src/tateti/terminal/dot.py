"""`tateti explore --dot`: the searched tree, for Graphviz."""

from collections.abc import Iterator
from html import escape
from itertools import islice

from tateti.learn.narration import mirror_text, role, score_text, signed
from tateti.learn.recording import Node, Recording
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.text.language import Language

MAX_NODES = 20_000

_INK, _MUTED, _LINES, _HIGHLIGHT = "#22262E", "#5A616E", "#B9B2A3", "#F5E3A6"
_PIECES = {"X": "#C13A22", "O": "#0B7772"}


def tree_as_dot(recording: Recording, depth: int, words: Language) -> str:
    nodes = list(islice(_statements(recording.root, depth, True, words), MAX_NODES + 1))
    if len(nodes) > MAX_NODES:
        raise ValueError(f"that tree has more than {MAX_NODES:,} nodes; try a smaller --depth")
    title = " · ".join(
        [
            str(recording.position),
            words(f"rules.{recording.position.rules}"),
            words(f"method.{recording.method}"),
            words.counted("explorer.positions", recording.nodes),
        ]
    )
    legend = _small(words("explorer.legend"))
    return "\n".join(
        [
            "digraph search {",
            f"  label=<{escape(title)}<BR/><BR/>{legend}>",
            '  graph [labelloc=t, fontname="Helvetica", ordering=out, splines=line, pad=0.2]',
            f'  node [shape=plain, fontname="Helvetica", fontsize=12, fontcolor="{_INK}"]',
            f'  edge [arrowhead=none, fontname="Helvetica", fontsize=10, color="{_MUTED}"]',
            "  edge [tailport=s, headport=n]",
            *nodes,
            "}",
        ]
    )


def _statements(node: Node, depth: int, on_best_line: bool, words: Language) -> Iterator[str]:
    """One item for each board drawn, with the edge that leads to it."""
    name = f"n{node.index}"
    board = _board(node.position, node.last_move, _captions(node, words))
    statement = f"  {name} [label=<{board}>]"
    if node.parent:
        style = f', penwidth=3, color="{_INK}"' if on_best_line else ""
        statement += f'\n  n{node.parent.index} -> {name} [label=" {node.move}"{style}]'
    yield statement

    if node.depth < depth:
        best = node.best_child()
        for child in node.children:
            yield from _statements(child, depth, on_best_line and child == best, words)
        for move in node.skipped:
            caption = [_small(words("explorer.skipped"))]
            board = _board(node.position.play(move), None, caption, faded=True)
            yield (
                f"  {name}_{move} [label=<{board}>]\n"
                f'  {name} -> {name}_{move} [label=" {move}", style=dashed, color="{_LINES}"]'
            )


def _captions(node: Node, words: Language) -> list[str]:
    captions = [f"<B>{score_text(node)}</B>"]
    if node.position.outcome:
        captions.append(_small(words("explorer.end")))
    elif node.from_table:
        captions += [_small(words("explorer.table")), _small(mirror_text(words, node))]
    else:
        captions.append(_small(role(node)))
        if node.recording.method != "minimax":
            captions.append(_small(f"α={signed(node.alpha)} β={signed(node.beta)}"))
    return captions


def _board(position: Position, move: str | None, captions: list[str], faded: bool = False) -> str:
    cells = []
    for cell in CELLS:
        piece = position[cell]
        mark = (
            f'<FONT COLOR="{_LINES if faded else _PIECES[piece]}">{piece}</FONT>' if piece else ""
        )
        fill = _HIGHLIGHT if cell == move else "white"
        cells.append(f'<TD WIDTH="20" HEIGHT="20" BGCOLOR="{fill}">{mark}</TD>')
    rows = "".join(f"<TR>{''.join(cells[start : start + 3])}</TR>" for start in (0, 3, 6))
    board = (
        f'<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0" COLOR="{_LINES}"'
        f' FIXEDSIZE="TRUE" WIDTH="62" HEIGHT="62">{rows}</TABLE>'
    )
    # Every caption gets the same height, so that the boards of one ply line up.
    caption = f'<TD HEIGHT="40" VALIGN="TOP">{"<BR/>".join(captions)}</TD>'
    stack = f"<TR><TD>{board}</TD></TR><TR>{caption}</TR>"
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">{stack}</TABLE>'


def _small(text: str) -> str:
    return f'<FONT POINT-SIZE="9" COLOR="{_MUTED}">{escape(text)}</FONT>'
