"""The notices of all the third-party software and data that the site carries."""

import json

from posteriori.builder.render.site import Site
from posteriori.builder.support.messages import message
from posteriori.builder.toolchain.node import npm_package

# The npm package of Pyodide has no notice files for what is compiled into it.
INSIDE_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Its source, unchanged here, is at https://github.com/pyodide/pyodide

It contains CPython, copyright (c) 2001 Python Software Foundation, under the PSF License 2, with the
libraries listed at https://docs.python.org/3.14/license.html. This site ships its standard library as bytecode.
It is built with Emscripten, under the MIT licence: https://github.com/emscripten-core/emscripten/blob/main/LICENSE"""


def write(site: Site, language: str) -> None:
    notices = {each.name: each.credit for each in site.data if each.credit}
    notices |= {"Pyodide, Python": INSIDE_PYODIDE} | site.runtime.libraries.licences
    for name in site.bundle.npm_packages():
        folder = npm_package(name)
        package = json.loads((folder / "package.json").read_bytes())
        files = sorted(path for path in folder.iterdir() if path.name.lower().startswith(("licen", "notice")))
        texts = [path.read_text(encoding="utf-8") for path in files]
        notices[f"{name} {package['version']}"] = "\n\n".join([package["license"], *texts])
    site.add_page(language, "licences/", "licences.html", title=message("site.licences", language), notices=notices)
