"""The standard library and the hosted packages, cut into packs by when each file is first needed."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from posteriori.builder.support.cache import cache_folder, cached_file, digest, digest_files, files_under, is_whole
from posteriori.builder.toolchain.node import npm_package
from posteriori.builder.toolchain.runtime.bytecode import SITE_PACKAGES, STDLIB, compiled_archives, trace_stages
from posteriori.builder.toolchain.runtime.distributions import hosted_distributions, with_dependencies
from posteriori.builder.toolchain.runtime.packs import BEST, QUICK, Pack, compress, zip_files

STAGES = ("start", "random", "table", "figure", "rest")
USUAL_STAGES = {"charset-normalizer": ("table",), "matplotlib": ("random", "table", "figure")}
LARGE_FILE = 100_000
MODULE_FILE = re.compile(rf"(?:{SITE_PACKAGES}|{STDLIB})/([\w/-]+?)(?:/__init__)?(?:\.pyc|\.[\w-]+\.so|\.so)")
WORKERS = 4


@dataclass
class Libraries:
    distributions: list[str]
    packs: dict[str, str]  # name -> folder in the cache
    modules: dict[str, str]  # module -> its pack; a submodule is listed only where it differs from its parent
    placeholders: dict[str, str]  # path of an empty file -> the pack that fills it when it is opened
    usual: dict[str, list[str]]  # top-level module -> the packs to fetch together before code that imports it
    whole: dict[str, list[str]]  # top-level module -> every pack that it could need
    licences: dict[str, str]  # distribution -> its notices

    def pack(self, name: str) -> Pack:
        return Pack(cache_folder("packs") / self.packs[name])


def libraries(start_imports: list[str], extras: Sequence[str]) -> Libraries:
    sources = [path for path in files_under(Path(__file__).parent).values() if path.name != "assemble.py"]
    releases = [npm_package(f"{name}/package.json") for name in ("pyodide", "pyodide-wheels")]
    key = digest(digest_files([*sources, *releases]), *start_imports, *extras)
    record = cached_file("libraries", key, lambda: json.dumps(asdict(_cut(start_imports, extras))).encode())
    found = Libraries(**json.loads(record.read_bytes()))
    # Cutting them again is what replaces a pack that has been damaged.
    return found if all(is_whole(found.pack(name).folder) for name in found.packs) else _cut(start_imports, extras)


def _cut(start_imports: list[str], extras: Sequence[str]) -> Libraries:
    hosted = hosted_distributions(extras)
    archives = {"python": (npm_package("pyodide/python_stdlib.zip"), STDLIB)}
    archives |= {name: (each.archive, each.destination) for name, each in hosted.items()}
    trees = compiled_archives(archives)
    traced = [*with_dependencies("matplotlib", hosted), "charset-normalizer"]
    stages = trace_stages([trees[name] for name in traced], start_imports)

    contents: dict[str, dict[str, bytes]] = defaultdict(dict)
    placeholders: dict[str, str] = {}
    for distribution, tree in trees.items():
        placeholders |= _sort_into_packs(distribution, shipped_files(tree), stages, contents)
    modules = module_index(contents)

    usual, whole = {"numpy.random": ["python.random"]}, {}
    for module, pack_name in modules.items():
        distribution = pack_name.partition(".")[0]
        if "." not in module and distribution in hosted:
            needed = [*with_dependencies(distribution, hosted), "python"]
            whole[module] = [name for name in sorted(contents) if name.partition(".")[0] in needed]
            usual[module] = _usual_packs(distribution, whole[module], is_traced=distribution in traced)

    def pack(name: str) -> str:
        quality = QUICK if name.endswith(".rest") else BEST
        return compress(name, zip_files(contents[name]), quality).folder.name

    with ThreadPoolExecutor(WORKERS) as pool:
        packs = dict(zip(sorted(contents), pool.map(pack, sorted(contents)), strict=True))
    licences = {f"{name} {each.version}": licence_notices(trees[name]) for name, each in hosted.items()}
    return Libraries(list(hosted), packs, modules, placeholders, usual, whole, licences)


def shipped_files(tree: Path) -> dict[str, bytes]:
    files = files_under(tree)
    return {
        name: path.read_bytes()
        for name, path in files.items()
        if f"{name}c" not in files and not name.endswith((".pyi", "-linux-gnu.so", ".dist-info/RECORD"))
    }


def _sort_into_packs(
    distribution: str, files: dict[str, bytes], stages: dict[str, str], contents: dict[str, dict[str, bytes]]
) -> dict[str, str]:
    """Adds the distribution's files to `contents`, and returns its placeholders."""
    first_stage = min((stages.get(name, "rest") for name in files), key=STAGES.index)
    placeholders = {}
    for name, data in files.items():
        stage = stages.get(name, "rest")
        pack = f"{distribution}.{stage}"
        if ".dist-info/" in name:
            pack = "python.metadata"
        elif stage == "rest" and first_stage != "rest" and data and not MODULE_FILE.fullmatch(name):
            # Data, such as a font, must exist from the start: a missing font silently becomes the regular one.
            pack = f"{distribution}.{Path(name).name}" if len(data) > LARGE_FILE else pack
            contents[f"{distribution}.{first_stage}"][name] = b""
            placeholders[f"/{name}"] = pack
        contents[pack][name] = data
    return placeholders


def _usual_packs(distribution: str, needed: list[str], is_traced: bool) -> list[str]:
    if is_traced:
        return [name for name in needed if name.rpartition(".")[2] in USUAL_STAGES.get(distribution, ())]
    # Untraced packages import widely, and one round trip beats many. Fonts can still wait until they are opened.
    return [name for name in needed if name.rpartition(".")[2] in (*STAGES, "metadata")]


def module_index(contents: Mapping[str, Mapping[str, bytes]]) -> dict[str, str]:
    packs = {
        found[1].replace("/", "."): pack
        for pack, files in contents.items()
        for name in files
        if (found := MODULE_FILE.fullmatch(name))
    }
    return {name: pack for name, pack in sorted(packs.items()) if packs.get(name.rpartition(".")[0]) != pack}


def licence_notices(tree: Path) -> str:
    files = files_under(tree)
    notices = [path for name, path in files.items() if re.search(r"licen[cs]e|copying|notice", name, re.IGNORECASE)]
    # Some wheels carry their licence only in their metadata.
    notices += [path for name, path in files.items() if name.endswith(".dist-info/METADATA")]
    texts = [
        path.read_text("utf-8", "replace").split("\n\n" if path.name == "METADATA" else "\0")[0]
        for path in notices
        if path.suffix not in (".py", ".pyc")
    ]
    return "\n\n".join(texts)
