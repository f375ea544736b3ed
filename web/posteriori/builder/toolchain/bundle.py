"""The page's scripts and styles, and the worker, bundled by esbuild."""

import json
import re
import shutil
import tempfile
from pathlib import Path, PurePosixPath

from posteriori.builder.support.cache import cached_folder, digest, digest_files, files_under
from posteriori.builder.support.errors import say
from posteriori.builder.support.progress import report
from posteriori.builder.toolchain import fonts
from posteriori.builder.toolchain.node import APP, npm_folder, run_program, tool_command


class Bundle:
    def __init__(self) -> None:
        sources = files_under(APP / "src")
        tools = [APP / "tools/bundle.mjs", Path(fonts.__file__)]
        key = digest(npm_folder().name, *sources, digest_files([*sources.values(), *tools]))
        self.folder = cached_folder("bundles", key, _bundle)
        self._meta = json.loads((self.folder / "meta.json").read_bytes())
        outputs = self._meta["early"]["outputs"] | self._meta["page"]["outputs"]
        self._outputs = {PurePosixPath(path).name: output for path, output in outputs.items()}
        self.browser_worker = self.folder / "worker/browser.mjs"
        self.service_worker = self.folder / "worker/service-worker.mjs"
        self.node_worker = self.folder / "worker/node.mjs"

    def assets(self) -> dict[str, Path]:
        return {f"assets/{name}": path for name, path in files_under(self.folder / "assets").items()}

    def style_sheet(self) -> str:
        return self._built_from("style.css")

    def preloaded_fonts(self) -> list[str]:
        wanted = {face.file_name for face in fonts.FACES if face.is_preloaded}
        return [f"assets/{name}" for name, it in self._outputs.items() if it["inputs"] and set(it["inputs"]) <= wanted]

    def script(self, entry: str) -> str:
        """The URL, from the site's root, of app/src/entries/ENTRY.ts."""
        return self.module(f"entries/{entry}")

    def module(self, name: str) -> str:
        """Likewise of app/src/NAME.ts, which is an entry or is imported on demand."""
        return self._built_from(f"src/{name}.ts")

    def imports(self, script: str) -> set[str]:
        """All that `script` imports statically, for the page to preload in one round trip."""
        names = [PurePosixPath(script).name]
        for name in names:
            static = [each for each in self._outputs[name]["imports"] if each["kind"] == "import-statement"]
            names += {each["path"].rpartition("/")[2] for each in static}.difference(names)
        return {f"assets/{name}" for name in names[1:]}

    def npm_packages(self) -> list[str]:
        """The packages that the site carries code or fonts from."""
        inputs = [name for build in self._meta.values() for name in build["inputs"]]
        with_code = {found[1] for name in inputs if (found := re.search(r".*node_modules/((@[^/]+/)?[^/]+)", name))}
        return sorted(with_code | {face.package for face in fonts.FACES})

    def _built_from(self, source: str) -> str:
        return next(f"assets/{name}" for name, output in self._outputs.items() if output.get("entryPoint") == source)


def _bundle(out: Path) -> None:
    report(say("toolchain.bundling"))
    # Beside node_modules, at a fixed depth: file names in the bundle are hashed from relative paths.
    with tempfile.TemporaryDirectory(dir=npm_folder()) as stage:
        shutil.copytree(APP / "src", Path(stage, "src"))
        fonts.write_fonts(Path(stage))
        run_program([*tool_command("bundle"), str(out)], Path(stage))
