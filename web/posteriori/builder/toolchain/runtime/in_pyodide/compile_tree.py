"""Writes NAME.pyc beside each NAME.py under /tree, which mirrors the worker's file system."""

import compileall
import py_compile

if __name__ == "__main__":
    compileall.compile_dir(
        "/tree", ddir="/", legacy=True, quiet=2, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH
    )
