"""Compiles the Cython modules. Two environment variables steer it.

TATETI_BUILD    the kind of build: release (the default), debug or sanitize
TATETI_MODULES  the .pyx files to compile, if not all; tools/rebuild.py names those that changed

docs/platforms.md says what is built where, and why.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import zlib
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Options
from Cython.Compiler.Errors import CompileError
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KIND = os.environ.get("TATETI_BUILD", "release")
IS_64_BIT = sys.maxsize > 2**32
IS_FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
# One wheel then serves Python 3.11 and every later one. Free-threaded Python has no such API.
LIMITED_API = sys.implementation.name == "cpython" and not IS_FREE_THREADED

# For each kind of build: the compiler's flags, then the linker's.
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
MSVC_FLAGS = {"release": ([], []), "debug": (["/Od", "/Z7"], ["/DEBUG"])}
GCC_FLAGS = {
    "release": (["-O3"], []),
    "debug": (["-O0", "-g"], []),
    # Python's own -fwrapv would hide signed overflow from the sanitizer.
    "sanitize": (["-O1", "-g", "-fno-wrapv", *SANITIZERS], SANITIZERS),
}
DIRECTIVES = {"language_level": 3, "cdivision": True, "freethreading_compatible": True}

REQUIREMENTS = [
    "charset-normalizer>=3.4",
    "font-source-sans-pro>=0.0.1",
    "Pillow>=11.3",
    "platformdirs>=4",
    "pysdl2>=0.9.17",
    "pysdl2-dll>=2.32",
    "xdialog>=1.2",
]
EMOJI = "uharfbuzz>=0.57"
HEIC = "pillow-heif>=1.9"
C_PARSER = ["tree-sitter>=0.25", "tree-sitter-cpp>=0.23"]


def optional_requirements():
    """Return the libraries for emoji, HEIC pictures and C that have a wheel for this Python.

    One with no wheel would be compiled, and could make the installation fail. An environment
    marker cannot make this choice: it takes a 32-bit or free-threaded Python for the usual one.
    """
    platform = sysconfig.get_platform()
    is_common = platform.startswith(("macosx", "linux-x86_64", "linux-aarch64", "win-amd64"))
    if LIMITED_API and IS_64_BIT and is_common:
        return [EMOJI, HEIC, *C_PARSER]
    on_other_windows = {"win32": [EMOJI], "win-arm64": [HEIC, *C_PARSER]}
    return on_other_windows.get(platform, []) if LIMITED_API else []


def has_msvc():
    """Say whether Microsoft's compiler is installed."""
    from distutils.ccompiler import new_compiler  # setuptools provides it

    try:
        new_compiler(compiler="msvc").initialize()
    except Exception:  # its class depends on the version of setuptools
        return False
    return True


def windows_compiler():
    """Return the name of Microsoft's compiler, or MinGW's if that is missing or CC names gcc."""
    if "gcc" not in os.environ.get("CC", "") and has_msvc():
        return "msvc"
    if not shutil.which("gcc") and "CC" not in os.environ:
        sys.exit("Tateti needs a C compiler: put MinGW's gcc on the PATH (see docs/platforms.md)")
    return "mingw32"


def cython_sources():
    """Return the paths of the .pyx files to compile."""
    if "TATETI_MODULES" in os.environ:
        return [Path(name) for name in os.environ["TATETI_MODULES"].split()]
    return sorted(Path("src/tateti").rglob("*.pyx"))


def translate_to_c(module):
    """Run Cython on `module`, and make the C that it writes the module's source."""
    Options.fast_fail = True  # one typo in a `nogil` function would bring dozens of other errors
    try:
        (translated,) = cythonize(
            module,
            build_dir=f"build/{KIND}",
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            emit_linenums=KIND != "release",
            force=True,
            quiet=True,
        )
    except CompileError:
        sys.exit(1)  # Cython has printed the error, and a traceback would only bury it
    module.sources = translated.sources
    module.include_dirs = translated.include_dirs  # where the module's own C headers are


class BuildModules(build_ext):
    """Translates each module to C, and compiles it with the flags of this kind of build."""

    def run(self):
        if sys.platform == "win32":
            self.compiler = self.compiler or windows_compiler()
        self.force = True  # it would not notice that the kind of build has changed
        super().run()

    def build_extensions(self):
        flags = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        if KIND not in flags:
            sys.exit(f"TATETI_BUILD is {KIND!r}; choose from {', '.join(flags)}")
        for module in self.extensions:
            module.extra_compile_args, module.extra_link_args = map(list, flags[KIND])
            # The explorer shows a module's source, and must know if that is what was compiled.
            checksum = zlib.crc32(Path(module.sources[0]).read_bytes())
            module.define_macros += [("SOURCE_CHECKSUM", f"{checksum}u")]
            translate_to_c(module)
        if self.compiler.compiler_type == "mingw32":
            self.configure_mingw()
        super().build_extensions()

    def configure_mingw(self):
        """Make MinGW's gcc build modules that a Python built by Microsoft's compiler can load."""
        target = subprocess.check_output([self.compiler.compiler_so[0], "-dumpmachine"], text=True)
        if ("64" in target.split("-")[0]) != IS_64_BIT:
            bits = 64 if IS_64_BIT else 32
            sys.exit(f"This Python needs a {bits}-bit gcc, but yours is for {target.strip()}")
        for module in self.extensions:
            module.extra_link_args += ["-static-libgcc"]  # Python seeks no DLLs on the PATH
            if IS_64_BIT:
                module.define_macros += [("MS_WIN64", "")]  # Python 3.11 sets it only for MSVC
        # Link with Python's DLL itself: an older MinGW misreads Microsoft's .lib files.
        folders = self.compiler.library_dirs
        self.compiler.set_library_dirs([name for name in folders if Path(name).name != "libs"])
        if KIND == "debug":  # setuptools would strip what gdb needs
            link = self.compiler.link_shared_object
            self.compiler.link_shared_object = lambda *a, **k: link(*a, **k | {"debug": True})

    def get_libraries(self, module):
        if self.compiler.compiler_type == "mingw32" and LIMITED_API:
            return ["python3"]  # setuptools would name this one version's DLL
        return super().get_libraries(module)

    def copy_extensions_to_source(self):
        """First delete any module built for this one version of Python, as it would hide ours."""
        for stale in Path("src").rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"):
            stale.unlink()
        super().copy_extensions_to_source()


for stale in Path("build").glob("lib.*"):  # whatever is left there would go into the wheel
    shutil.rmtree(stale)

setup(
    install_requires=REQUIREMENTS + optional_requirements(),
    ext_modules=[
        Extension(
            ".".join(source.with_suffix("").parts[1:]),
            [source.as_posix()],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if LIMITED_API else [],
            py_limited_api=LIMITED_API,
        )
        for source in cython_sources()
    ],
    cmdclass={"build_ext": BuildModules},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if LIMITED_API else {},
)
