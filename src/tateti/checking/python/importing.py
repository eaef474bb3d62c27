"""Runs a program's own files with their probes, in the host's process, as often as is needed."""

import importlib.abc
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType

from tateti.checking.python import variables
from tateti.checking.python.stand_ins import Toolkit


class Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Takes over the import of the program's files, and of the modules that have stand-ins."""

    def __init__(
        self, codes: Mapping[str, CodeType], words: list[str], stood_in: list[str]
    ) -> None:
        """`codes` are by the names of their files, the main one first. `words` are their names."""
        self.modules: dict[str, ModuleType] = {}  # likewise, those that have been imported
        self.stood_in = set(stood_in)
        self._codes, self._words, self._main = codes, words, Path(next(iter(codes)))
        self._folder = Path.cwd()
        self._names = {self._folder / name: name for name in codes}
        sys.path[:0] = [str(self._folder / self._main.parent), str(self._folder)]
        sys.meta_path.insert(0, self)
        sys.dont_write_bytecode = True

    def run_main(self, as_game: bool) -> None:
        """Forget the last run, and run the main file as `__main__`, or else as an import."""
        for name, module in list(sys.modules.items()):
            if module in self.modules.values() or isinstance(module, Toolkit):
                del sys.modules[name]
        self.modules.clear()
        path = self._folder / self._main
        os.chdir(path.parent)
        sys.argv = [str(path)]
        as_import = f"{path.stem}_bot" if path.stem in sys.modules else path.stem
        name = "__main__" if as_game else as_import
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        module.__package__ = ".".join(self._main.parts[:-1])  # for `from . import board`
        self.exec_module(module)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] in self.stood_in:
            return ModuleSpec(name, self, is_package=True)
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and Path(os.path.abspath(spec.origin)) in self._names:
            spec.loader = self
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.origin else Toolkit(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if isinstance(module, Toolkit):
            # `from tkinter import *` brings every name that the program has no other source for.
            built_in = {*dir(sys.modules["builtins"]), *sys.stdlib_module_names, *self.stood_in}
            own = {name for one in self.modules.values() for name in vars(one)}
            names = [word for word in self._words if word[:1].isalpha()]
            vars(module)["__all__"] = sorted(set(names) - built_in - own)
            return
        name = self._names[Path(os.path.abspath(str(module.__file__)))]
        self.modules.setdefault(name, module)
        variables.own_modules.add(module.__name__)
        exec(self._codes[name], vars(module))
