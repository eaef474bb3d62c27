"""A command, as it could be in any language: it reads "XO./.X./... O" and writes a free cell."""

import sys

for line in sys.stdin:
    rows = line.split()[0].split("/")
    row = next(number for number, cells in enumerate(rows) if "." in cells)
    column = rows[row].index(".")
    print(f"{'abcdefghi'[column]}{row + 1}", flush=True)
