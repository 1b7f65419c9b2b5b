"""Compiles the Cython modules and places the man pages. Everything else is in setup.cfg."""

import multiprocessing
import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Rounding decides ties between splits, so the compiler may not fuse or reorder arithmetic.
GCC_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing"]
# A function that the stable ABI lacks would otherwise compile, and crash when it is called.
GCC_FLAGS += ["-Werror=implicit-function-declaration"]
MSVC_FLAGS = ["/O2", "/fp:strict"]
SANITIZER_FLAGS = ["-O1", "-g", "-fno-wrapv", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}
# One wheel then serves Python 3.11 and all later ones. The stable ABI of 3.10 has no buffers.
STABLE_ABI = bool(os.environ.get("C45PY_STABLE_ABI")) and sys.version_info >= (3, 11)
PAGES = sorted(Path("man").glob("*.[1-9]"))
SECOND_NAMES = {"c45.1": "c4.5.1", "c45rules.1": "c4.5rules.1"}


class BuildExact(build_ext):
    def build_extensions(self) -> None:
        is_msvc = self.compiler.compiler_type == "msvc"
        sanitizers = SANITIZER_FLAGS if os.environ.get("C45PY_SANITIZE") else []
        for extension in self.extensions:
            extension.extra_compile_args = (MSVC_FLAGS if is_msvc else GCC_FLAGS) + sanitizers
            extension.extra_link_args = sanitizers
            extension.libraries = [] if is_msvc else ["m"]
        self.parallel = self.parallel or os.cpu_count()
        super().build_extensions()


def pages_for_man() -> list[tuple[str, list[str]]]:
    """Each page's folder under the prefix. A command's second name gets a copy, as wheels hold no links."""
    copies = Path("build/man")
    copies.mkdir(parents=True, exist_ok=True)
    pages = PAGES + [
        Path(shutil.copy(page, copies / SECOND_NAMES[page.name]))
        for page in PAGES
        if page.name in SECOND_NAMES
    ]
    return [(f"share/man/man{page.suffix[1:]}", [page.as_posix()]) for page in pages]


def extension_of(source: Path) -> Extension:
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix(), "c45py/engine/support"],
        depends=[header.as_posix() for header in Path("c45py").rglob("*.h")],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
        py_limited_api=STABLE_ABI,
    )


def translated_extensions() -> list[Extension]:
    """Translates the Cython modules to C, on every core where that is safe."""
    # Processes that are not forked would run this file again, under a build tool that does not expect it.
    can_fork = sys.platform == "linux"
    if can_fork:
        multiprocessing.set_start_method("fork", force=True)
    return cythonize(
        [extension_of(source) for source in sorted(Path("c45py").rglob("*.pyx"))],
        build_dir="build/cython",
        compiler_directives=DIRECTIVES,
        nthreads=os.cpu_count() if can_fork else 0,
    )


setup(
    ext_modules=translated_extensions(),
    data_files=pages_for_man(),
    cmdclass={"build_ext": BuildExact},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {},
)
