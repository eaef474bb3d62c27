"""Reads rows straight from the pages of a damaged SQLite file.

SQLite reaches a row through the pages above it, and gives up at the first bad one. A page of rows
can be read by itself, as https://www.sqlite.org/fileformat.html describes.
"""

from collections.abc import Iterator
from contextlib import suppress

from tateti.saving.database import Row

PAGE_SIZE = 4096  # unless the file's header says otherwise
_PAGE_SIZES = {2**power for power in range(9, 17)}
_TABLE_LEAF = 13  # the first byte of a page of rows
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # in bytes, by SQLite's code for the type
_CONSTANTS = {0: None, 8: 0, 9: 1}  # these types take no bytes


def loose_rows(data: bytes) -> Iterator[Row]:
    """Give every row that the file's pages hold, of any table. A damaged one may be nonsense."""
    stated = int.from_bytes(data[16:18])  # the header may be what is damaged
    for page_size in {stated, PAGE_SIZE} if stated in _PAGE_SIZES else _PAGE_SIZES:
        for page in range(page_size, len(data), page_size):
            rows = int.from_bytes(data[page + 3 : page + 5]) if data[page] == _TABLE_LEAF else 0
            for pointer in range(page + 8, page + min(8 + 2 * rows, page_size), 2):
                with suppress(LookupError):
                    yield _row_at(
                        data, page + int.from_bytes(data[pointer : pointer + 2]), page_size
                    )


def _row_at(data: bytes, at: int, page_size: int) -> Row:
    """Read a row. Of a long one, only a part is here, and the rest on a chain of other pages."""
    size, at = _varint(data, at)
    rowid, at = _varint(data, at)
    least, most = (page_size - 12) * 32 // 255 - 23, page_size - 35
    here = size if size <= most else least + (size - least) % (page_size - 4)
    here = here if here <= most else least
    record, link = bytearray(data[at : at + here]), at + here
    while len(record) < min(size, len(data)):
        link = (int.from_bytes(data[link : link + 4]) - 1) * page_size
        if not 0 < link <= len(data) - page_size:
            raise LookupError("the chain is broken")
        record += data[link + 4 : link + page_size]
    first, *others = _values(bytes(record)) or [None]
    return rowid if first is None else first, *others  # a numeric primary key is kept as the rowid


def _values(record: bytes) -> list[object]:
    """Read a record: the length of its header, a code for each value's type, and the values."""
    header_size, at = _varint(record, 0)
    values: list[object] = []
    start = header_size
    while at < header_size:
        code, at = _varint(record, at)
        if code in _CONSTANTS:
            values.append(_CONSTANTS[code])
            continue
        is_text = code >= 13
        end = start + ((code - 13) // 2 if is_text else _INTEGER_SIZES[code])
        value, start = record[start:end], end
        values.append(
            value.decode(errors="replace") if is_text else int.from_bytes(value, signed=True)
        )
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Return a number that is written in groups of seven bits, and where it ends."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise LookupError("we keep no number as large as this")
