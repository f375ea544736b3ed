"""What the page asks for in running a notebook. The other end is app/src/model/cells/worker.ts."""

from collections.abc import Sequence
from typing import Any

from posteriori.kernel.host import scripts
from posteriori.kernel.session import chance, checkpoints, controls, execution, files, modules, opening
from pycore.base.display import Output


def resume(keys: list[str], unwanted: list[str]) -> int:
    checkpoints.discard(unwanted)
    return checkpoints.resume(keys)


async def step(
    seed: str, key: str, key_if_certain: str = "", saved_scripts: Sequence[str] = (), **cell: Any
) -> dict[str, Any]:
    """Run a cell in the present state. Where `seed` made no difference, the new state is named `key_if_certain`."""
    scripts.names[:] = saved_scripts
    before = checkpoints.leave()
    chance.begin(int(seed, 16), before.objects.generators if before else [])
    ok = await execution.run(**cell)
    is_certain = not (chance.was_used() or controls.latest or "input" in cell["code"])
    checkpoints.arrive(key_if_certain if is_certain and key_if_certain else key)
    return {"ok": ok, "isCertain": is_certain, "opened": [*files.used], "hiding": files.hiding_the_courses()}


def move(key: str, starts_at: Sequence[str] = (), **control: Any) -> list[Output] | None:
    """Move a control of the picture whose state is `key`. Gives None where that state is gone.

    A picture's moves change a state of its own, which no other cell sees. The first begins it as a copy of any
    state in `starts_at`.
    """
    if checkpoints.resume(starts_at or [key]) < 0:
        return None
    if starts_at:
        checkpoints.leave()
    shown = controls.update(**control)
    modules.review()
    opening.end_run()
    checkpoints.arrive(key)
    return shown
