"""The parser of one 3×3 board: `board.py` finds its nine cells, and `marks.py` reads them."""
