"""What a cached piece of HTML depends on, besides the course."""

import functools

import pygments

from posteriori.builder.support.cache import digest, digest_files, files_under
from posteriori.builder.toolchain.node import APP, npm_folder


@functools.cache
def builder_version() -> str:
    folders = [APP / "tools", *(APP.parent / name for name in ("builder", "exercises", "messages"))]
    sources = [path for folder in folders for path in files_under(folder).values()]
    return digest(digest_files(sources), npm_folder().name, pygments.__version__)
