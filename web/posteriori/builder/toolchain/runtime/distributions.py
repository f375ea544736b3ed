"""Which packages a site hosts: ours, a course's extras, and all that those depend on."""

import email
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from posteriori.builder.support.errors import BuildError, say
from posteriori.builder.toolchain.runtime.bytecode import SITE_PACKAGES
from posteriori.builder.toolchain.runtime.wheels import (
    FROM_PYPI,
    WheelSource,
    pinned_pypi_wheel,
    pinned_wheels,
    pyodide_cdn,
    pypi_wheel,
)

ALWAYS_HOSTED = ("numpy", "matplotlib", "scipy", "pandas", "scikit-learn", "sympy", "micropip", "charset-normalizer")
IN_PYODIDE = {
    "extra": "",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_system": "Emscripten",
    "python_full_version": "3.14.0",
    "python_version": "3.14",
    "sys_platform": "emscripten",
}


@dataclass(frozen=True)
class Distribution:
    version: str
    archive: Path
    depends: list[str]
    destination: str = SITE_PACKAGES


def hosted_distributions(extras: Iterable[str]) -> dict[str, Distribution]:
    """An extra is a name in Pyodide's distribution, or `name==version` for a pure-Python package on PyPI."""
    lock, source = pinned_wheels(), WheelSource(pyodide_cdn())
    requirements = {canonicalize_name(each.name): each for each in map(Requirement, extras)}
    found: dict[str, Distribution] = {}
    wanted = [(name, "course.toml") for name in (*ALWAYS_HOSTED, *FROM_PYPI, *requirements)]
    for name, needed_by in wanted:
        if name in found:
            continue
        pin = requirements.get(canonicalize_name(name))
        if name in lock and (pin is None or pin.specifier.contains(lock[name]["version"], prereleases=True)):
            entry = lock[name]
            destination = "usr/lib" if entry.get("install_dir") == "dynlib" else SITE_PACKAGES
            depends: list[str] = [canonicalize_name(each) for each in entry["depends"]]
            wheel = pinned_pypi_wheel(name, entry) if name in FROM_PYPI else source.wheel(entry)
            found[name] = Distribution(entry["version"], wheel, depends, destination)
        elif pin and [each.operator for each in pin.specifier] == ["=="]:
            found[name] = _from_pypi(pin)
        else:
            raise BuildError(say("toolchain.dependency", needed_by=needed_by, name=name))
        wanted += [(each, name) for each in found[name].depends]
    return dict(sorted(found.items()))


def with_dependencies(name: str, distributions: dict[str, Distribution]) -> list[str]:
    found = [name]
    for each in found:
        found += [other for other in distributions[each].depends if other not in found]
    return sorted(found)


def _from_pypi(pin: Requirement) -> Distribution:
    wheel = pypi_wheel(f"{pin.name}{pin.specifier}")
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        metadata = email.message_from_bytes(archive.read(name))
    needs = map(Requirement, metadata.get_all("Requires-Dist", []))
    depends = [each.name for each in needs if each.marker is None or each.marker.evaluate(IN_PYODIDE)]
    return Distribution(metadata["Version"], wheel, [canonicalize_name(name) for name in depends])
