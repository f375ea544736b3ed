"""Installs packages with micropip, which knows neither the working folder nor the site's packs."""

import functools
import re
from pathlib import Path
from typing import Any

from posteriori.kernel import say
from posteriori.kernel.host import packs
from posteriori.kernel.output import outputs

ALREADY_HERE = {"pycore", "posteriori"}  # On PyPI, the first is somebody else's.
IDLE_OPTIONS = {"-q", "-qq", "--quiet", "-U", "--upgrade", "--user"}


async def adapt_micropip() -> Any:
    await packs.load_whole(["micropip"])
    import micropip

    if not hasattr(micropip.install, "__wrapped__"):
        micropip.install = _adapted(micropip.install)
    return micropip


async def pip(command: str) -> None:
    """What follows `%pip` on a line."""
    import shlex

    verb, *words = shlex.split(command, comments=True)
    micropip = await adapt_micropip()
    if verb == "list":
        print(micropip.list())
        return
    requirements: list[str] = []
    options: dict[str, object] = {}
    while words:
        word = words.pop(0)
        if word in ("-i", "--index-url") and words:
            options["index_urls"] = words.pop(0)
        elif word == "--no-deps":
            options["deps"] = False
        elif word not in IDLE_OPTIONS:
            requirements.append(word)
    if verb != "install" or not requirements or any(word.startswith("-") for word in requirements):
        raise ValueError(say("packages.usage"))
    await micropip.install(requirements, **options)
    outputs.channel.notice(say("packages.ready", names=", ".join(requirements)))


def _adapted(install: Any) -> Any:
    @functools.wraps(install)
    async def adapted(requirements: str | list[str], *arguments: Any, **options: Any) -> None:
        wanted = [requirements] if isinstance(requirements, str) else requirements
        before = _installed()
        await install([_located(each) for each in wanted if _name(each) not in ALREADY_HERE], *arguments, **options)
        after = _installed()
        # When a download from Pyodide's distribution fails, micropip says nothing.
        required = {_name(each) for each in wanted if ";" not in each}
        if lost := required & packs.pyodide_distribution().keys() - after.keys():
            raise ConnectionError(say("packages.not_downloaded", name=min(lost)))
        if not packs.can_wait:
            await _fetch_hosted_needs({name: needs for name, needs in after.items() if name not in before})

    return adapted


def _located(requirement: str) -> str:
    if not requirement.endswith(".whl") or ":" in requirement:
        return requirement
    return f"emfs:{Path(requirement).resolve(strict=True)}"


def _name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def _installed() -> dict[str, list[str]]:
    """Each distribution, with the names of those that it always needs."""
    from importlib.metadata import distributions

    return {
        _name(it.name): [_name(need) for need in it.requires or () if "extra" not in need.partition(";")[2]]
        for it in distributions()
    }


async def _fetch_hosted_needs(installed: dict[str, list[str]]) -> None:
    """Without JSPI, an import deep inside a new package could not pause for a hosted one."""
    lock = packs.pyodide_distribution()
    needs = {need for name, declared in installed.items() for need in declared + lock.get(name, {}).get("depends", [])}
    await packs.load_whole(module for need in needs for module in lock.get(need, {}).get("imports", ()))
