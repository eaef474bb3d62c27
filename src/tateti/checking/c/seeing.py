"""Writes the C or C++ code with which a probe shows variables to the host."""

import re
from collections.abc import Sequence

from tateti.checking.c.syntax import ARRAY, POINTER, CFile, Declared

_SIMPLE = re.compile(r"((un)?signed |long |short )*(char|int|long|short|bool|unsigned)|u?int\d+_t")
_MOST_POINTERS = 3  # to structs, that are followed one after another, as in a tree


class Seer:
    """Shows the variables of one file by their types. In C++, `probes.h` tells the types apart."""

    def __init__(self, file: CFile, files: Sequence[CFile], is_cpp: bool) -> None:
        # Another source file's structs may be unknown in this one.
        visible = [one for one in files if one is file or not one.functions]
        self._structs = {name: fields for one in visible for name, fields in one.structs.items()}
        self._typedefs = {name: kind for one in files for name, kind in one.typedefs.items()}
        self._is_cpp = is_cpp

    def code_for(self, variables: Sequence[Declared], of: str = "", pointers: int = 0) -> str:
        """Return the code that shows variables, or the fields `of` a struct.

        Of several with one name, the first is the one in sight.
        """
        code: dict[str, str] = {}
        for name, base, layers in variables:
            value = "(*this)" if name == "this" and self._is_cpp else of + name
            code.setdefault(name, self._see(value, base, layers, pointers))
        return "".join(f'TATETI_NAMED("{name}", {text}) ' for name, text in code.items() if text)

    def _see(self, value: str, base: str, layers: tuple[str, ...], pointers: int) -> str:
        """Return the code that shows the expression `value`, which is behind so many `pointers`."""
        index = f"tateti_{value.count('[')}"
        if layers[:1] == (ARRAY,):
            item = self._see(f"{value}[{index}]", base, layers[1:], pointers)
            return item and f"TATETI_EACH({index}, sizeof {value} / sizeof {value}[0]) {{ {item} }}"
        if self._is_cpp:
            return f"TATETI_SEE({value})"
        if layers[:1] == (POINTER,):
            base, rest = self._resolved(base, layers[1:])
            is_cell = _SIMPLE.fullmatch(base)
            if not (is_cell or (base in self._structs and pointers < _MOST_POINTERS)):
                return ""
            # How many there are is not written anywhere, so it is as many as a board could have.
            is_row = rest or (is_cell and value.endswith("]"))
            count = 3 if is_row else 10 if is_cell else 1
            item = self._see(f"{value}[{index}]", base, rest, pointers + (not is_cell))
            return f"TATETI_POINTED({value}, {index}, {count}, {item})"
        if base in self._typedefs:
            return self._see(value, *self._resolved(base, ()), pointers)
        if base in self._structs:
            return self.code_for(self._structs[base], f"{value}.", pointers)
        return "" if layers or base == "va_list" else f"TATETI_SEE({value})"

    def _resolved(self, base: str, layers: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        """Return a type with its typedefs written out."""
        passed: set[str] = set()
        while base in self._typedefs.keys() - passed:
            passed.add(base)
            _, base, more = self._typedefs[base]
            layers += more
        return ("int" if base in passed else base), layers
