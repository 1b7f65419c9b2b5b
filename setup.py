"""Compiles the Cython modules. Everything else is in setup.cfg."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Rounding decides ties between splits, so the compiler may not fuse or reorder arithmetic.
GCC_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing"]
MSVC_FLAGS = ["/O2", "/fp:strict"]
SANITIZER_FLAGS = ["-O1", "-g", "-fno-wrapv", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}


class BuildExact(build_ext):
    def build_extensions(self) -> None:
        flags = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        sanitizers = SANITIZER_FLAGS if os.environ.get("C45PY_SANITIZE") else []
        for extension in self.extensions:
            extension.extra_compile_args = flags + sanitizers
            extension.extra_link_args = sanitizers
        self.parallel = self.parallel or os.cpu_count()
        super().build_extensions()


extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix(), "c45py/engine"],
        depends=[header.as_posix() for header in source.parent.glob("*.h")],
    )
    for source in sorted(Path("c45py").rglob("*.pyx"))
]
setup(
    ext_modules=cythonize(extensions, build_dir="build/cython", compiler_directives=DIRECTIVES),
    cmdclass={"build_ext": BuildExact},
)
