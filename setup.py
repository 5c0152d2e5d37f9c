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


def has_compiler():
    """Build a tiny extension, so that only a missing compiler falls back, not a real error."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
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
    if not has_compiler():
        print("No C compiler found: Guildhall will run interpreted.", file=sys.stderr)
        forget_old_build()
        return []
    from mypyc.build import mypycify

    # The run-time libraries are absent while building, and only compiled modules need checking.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    sources = [os.path.relpath(path) for path in BUILD["compiled_sources"]()]
    return mypycify(
        [*flags, *sources], opt_level="2", debug_level="0", multi_file=True, group_name="guildhall"
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOnAllCores})
