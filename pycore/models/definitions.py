"""A model's variables as they were written, and the order in which they depend on each other."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from pycore.base.checks import quote
from pycore.distributions.distribution import Distribution, Per
from pycore.models import say


class Definition(NamedTuple):
    """`needs` names the function's parameters. Those with a default value are also in `optional`."""

    source: Any
    needs: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()

    def __call__(self, given: Mapping[str, Any]) -> Any:
        if isinstance(self.source, Distribution | Per):
            return self.source
        return self.source(**{name: given[name] for name in self.needs if name in given})


def define(variables: Mapping[str, Any]) -> dict[str, Definition]:
    """Each variable after those that it needs, and otherwise in the order written."""
    if not variables:
        raise ValueError(say("model.empty"))
    written = {name: _define(name, source) for name, source in variables.items()}
    parents = {name: [need for need in each.needs if need in written] for name, each in written.items()}
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as cycle:
        raise ValueError(say("model.circular", circle=" → ".join(reversed(cycle.args[1])))) from None

    ordered: dict[str, Definition] = {}
    while len(ordered) < len(written):
        ready = next(name for name in written if name not in ordered and ordered.keys() >= set(parents[name]))
        ordered[ready] = written[ready]
    return ordered


def _define(name: str, source: Any) -> Definition:
    if isinstance(source, Distribution | Per):
        return Definition(source)
    if not callable(source) or isinstance(source, type):
        raise TypeError(say("model.not_a_variable", name=name, value=getattr(source, "__name__", quote(source))))
    parameters = inspect.signature(source).parameters.values()
    if any(each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) for each in parameters):
        raise TypeError(say("model.unnamed_parameters", name=name))
    optional = tuple(each.name for each in parameters if each.default is not each.empty)
    return Definition(source, tuple(each.name for each in parameters), optional)


def closest(name: str, names: Iterable[str]) -> str | None:
    """The name that a misspelt one probably stands for."""
    from difflib import get_close_matches  # Not at the top: it is needed only after a mistake.

    folded = {each.casefold(): each for each in names}
    return next((folded[each] for each in get_close_matches(str(name).casefold(), folded, cutoff=0.7)), None)


def suggestion(name: str, names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    close = closest(name, names)
    return say("model.did_you_mean", name=close) if close else say("model.known_names", names=listed(names))


def listed(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    return ", ".join(names[:most] + ["…"] * (len(names) > most)) or "–"
