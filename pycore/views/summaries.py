"""Tables that sum up a distribution, or several side by side."""

from collections.abc import Sequence
from typing import Any

from pycore.base import checks
from pycore.distributions.distribution import Distribution
from pycore.distributions.regions import digits_to_tell_apart
from pycore.language import format_number, say
from pycore.tables.table import Table


def summary(shown: Distribution, mass: float) -> Table:
    if shown.batch_shape:
        return Table({say("distribution.quantity"): shown.member_names(), **columns_for(shown.members(), mass)})
    low, high = shown.interval(mass)
    notes = shown.notes()
    mean, mode, sd = (answer(shown, question, notes) for question in ("mean", "mode", "sd"))
    rows = {"mean": mean, "median": shown.median(), "mode": mode, "sd": sd, "low": low, "high": high}
    columns = {say("distribution.quantity"): _names(rows, mass), say("distribution.axis_value"): list(rows.values())}
    return Table(columns, notes=list(dict.fromkeys(notes)), digits=digits_to_tell_apart(low, high))


def columns_for(members: Sequence[Distribution], mass: float) -> dict[str, Any]:
    """The mean, standard deviation and interval of each."""
    lows, highs = zip(*(member.interval(checks.interval_mass(mass)) for member in members), strict=True)
    means, sds = [answer(member, "mean", []) for member in members], [member.sd() for member in members]
    columns = {"mean": means, "sd": sds, "low": lows, "high": highs}
    return dict(zip(_names(columns, mass), columns.values(), strict=True))


def answer(shown: Distribution, question: str, notes: list[str]) -> Any:
    """None where there is no such quantity, with the reason added to `notes`."""
    try:
        return getattr(shown, question)()
    except ValueError as reason:
        notes.append(str(reason))
        return None


def _names(keys: Any, mass: float) -> list[str]:
    return [say(f"distribution.{key}", percent=format_number(100.0 * mass)) for key in keys]
