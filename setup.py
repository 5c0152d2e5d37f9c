"""Compiles the core and the rules with mypyc, where there is a C compiler."""

import os
import runpy
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

BUILD = runpy.run_path("src/guildhall/_build.py")
# These let the compiler inline across files, as it would if mypyc wrote only one.
WHOLE_PROGRAM = ["-fvisibility=hidden", "-flto=auto"]
# A fused multiply-add rounds differently, so a seeded bot would not match the interpreted one.
EXACT_FLOATS = ["-ffp-contract=off"]


def can_compile(flags=()):
    """Build a tiny extension, so that only a missing compiler falls back, not a real error."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Extension(
            "probe", [str(source)], extra_compile_args=[*flags], extra_link_args=[*flags]
        )
        command = build_ext(Distribution({"ext_modules": [probe]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        try:
            command.run()
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
    return True


def forget_old_build():
    for folder in (Path("src"), *Path("build").glob("lib*")):
        for pattern in ("*.so", "*.pyd"):
            for extension in folder.rglob(pattern):
                extension.unlink()
    BUILD["STAMP"].unlink(missing_ok=True)


class BuildOnAllCores(build_ext):
    def build_extensions(self):
        # Nearly all the C is in one extension, which setuptools would compile file by file.
        compile_all = self.compiler.compile

        def compile_each(sources, **settings):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                made = pool.map(lambda source: compile_all([source], **settings), sources)
                return [name for names in made for name in names]

        if os.name == "posix":
            self.compiler.compile = compile_each
        super().build_extensions()
        if self.editable_mode or self.inplace:
            BUILD["STAMP"].write_text(BUILD["fingerprint"]())


def extensions():
    if {"egg_info", "dist_info", "sdist"} & set(sys.argv):  # These steps need no C.
        return []
    if not can_compile():
        print("No C compiler found: Guildhall will run interpreted.", file=sys.stderr)
        forget_old_build()
        return []
    from mypyc.build import mypycify

    # The run-time libraries are absent while building, and only compiled modules need checking.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    sources = [os.path.relpath(path) for path in BUILD["compiled_sources"]()]
    modules = mypycify(
        [*flags, *sources], opt_level="3", debug_level="0", multi_file=True, group_name="guildhall"
    )
    if os.name == "posix":
        tuning = [*EXACT_FLOATS, *(WHOLE_PROGRAM if can_compile(WHOLE_PROGRAM) else [])]
        shared = modules[0]  # The others only import their module from it.
        shared.extra_compile_args = [*shared.extra_compile_args, *tuning]
        shared.extra_link_args = [*shared.extra_link_args, *tuning, "-g0"]
    return modules


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOnAllCores})
