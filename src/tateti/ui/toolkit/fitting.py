"""Makes text fit: a little smaller first, and cut short only when that is not enough."""

from tateti.ui.toolkit.ports import Canvas

LINE_HEIGHT = 1.3
SMALLEST_TEXT = 11
ELLIPSIS = "…"
_SLACK = 0.01  # so that text fits the very width that was measured for it


def fit_line(canvas: Canvas, text: str, width: float, size: float, bold: bool) -> tuple[str, float]:
    """The text to write, and its size."""
    sizes = _sizes(size)
    for size in sizes:
        if canvas.text_width(text, size, bold) <= width + _SLACK:
            return text, size
    while text and canvas.text_width(text + ELLIPSIS, size, bold) > width:
        text = text[:-1].rstrip()
    return text + ELLIPSIS, size


def fit_paragraph(
    canvas: Canvas, text: str, width: float, height: float, size: float, bold: bool
) -> tuple[list[str], float]:
    sizes = _sizes(size)
    for size in sizes:
        lines = wrap(canvas, text, width, size, bold)
        room = max(1, int((height + _SLACK) / (size * LINE_HEIGHT)))
        if len(lines) <= room:
            return lines, size
    return [*lines[: room - 1], lines[room - 1] + ELLIPSIS], size


def wrap(canvas: Canvas, text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines = []
    for part in text.split("\n"):
        first, *words = part.split(" ")
        lines.append(first)
        for word in words:
            if canvas.text_width(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


def _sizes(size: float) -> list[float]:
    """From `size` down, by halves of a unit."""
    least = min(size, max(SMALLEST_TEXT, 0.6 * size))
    return [size - step / 2 for step in range(int(2 * (size - least)) + 1)]
