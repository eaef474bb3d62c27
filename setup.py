"""Compiles the Cython modules. TATETI_BUILD chooses release (the default), debug or sanitize."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

# For each kind of build: the compiler's flags, then the linker's.
if sys.platform == "win32":
    FLAGS = {"release": ([], []), "debug": (["/Od", "/Z7"], ["/DEBUG"])}
else:
    FLAGS = {
        "release": (["-O3"], []),
        "debug": (["-O0", "-g"], []),
        # Python's own -fwrapv would hide signed overflow from the sanitizer.
        "sanitize": (["-O1", "-g", "-fno-wrapv", *SANITIZERS], SANITIZERS),
    }

kind = os.environ.get("TATETI_BUILD", "release")
if kind not in FLAGS:
    sys.exit(f"TATETI_BUILD is {kind!r}; choose from {', '.join(FLAGS)}")
compile_flags, link_flags = FLAGS[kind]

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix()],
        extra_compile_args=compile_flags,
        extra_link_args=link_flags,
    )
    for source in sorted(Path("src/tateti").rglob("*.pyx"))
]

# Both steps are forced because neither notices that the kind of build has changed.
setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "cdivision": True,
            "freethreading_compatible": True,
        },
        emit_linenums=kind != "release",
        force=True,
    ),
    options={"build_ext": {"force": True}},
)
