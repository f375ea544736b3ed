"""pycore's public names by topic, each with its text, its example and its members."""

import functools
import inspect
import re
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import pycore
import pycore.r
from posteriori.builder.toolchain.reference.examples import runnable_example
from posteriori.kernel.host.help_texts import INTERNAL
from pycore.base.display import Displayable
from pycore.distributions.continuous import Continuous
from pycore.distributions.discrete import Discrete
from pycore.distributions.distribution import Distribution
from pycore.distributions.likelihoods import Likelihood
from pycore.distributions.prior import Prior, Truncated
from pycore.inference.frequencies import Frequencies
from pycore.inference.naive_bayes.classifier import Classifier
from pycore.inference.naive_bayes.evaluation import ConfusionMatrix
from pycore.inference.naive_bayes.explanation import Explanation
from pycore.models.comparison import Loo
from pycore.models.posterior import Posterior
from pycore.models.simulation import Simulation

# Their methods are listed once, and each class that has them links there.
SHARED = (Distribution, Continuous, Discrete, Prior, Classifier, Displayable)
RETURNED = (Frequencies, Likelihood, Truncated, Explanation, ConfusionMatrix, Posterior, Simulation, Loo)
TOPICS = {
    "hypotheses": "Pmf Grid",
    "odds": "Odds DiagnosticTest Frequencies logistic logit",
    "likelihoods": "binomial_likelihood bernoulli_likelihood poisson_likelihood normal_likelihood Likelihood",
    "families": "Beta Gamma Normal Uniform Dirichlet Exponential HalfNormal LogNormal StudentT Cauchy Logistic "
    "Truncated Bernoulli Binomial BetaBinomial Hypergeometric Poisson NegativeBinomial Draws",
    "questions": "Distribution Continuous Discrete Prior probability_greater bayes_factor one_sided_bayes_factor",
    "models": "Model Posterior Simulation compare Loo",
    "classifiers": "TextClassifier MultinomialNB BernoulliNB CategoricalNB GaussianNB Classifier Explanation "
    "train_test_split confusion_matrix ConfusionMatrix",
    "tables": "read_table Table",
    "charts": "plot scatter bars hist band curves heatmap contour panels Chart",
    "controls": "interact Slider Choice TextBox Checkbox Buttons Sketch Points",
}


@dataclass(frozen=True)
class Entry:
    """`key` is its anchor and its name in the translations: "Beta", "Beta.mean" or "r.dbinom"."""

    key: str
    name: str
    text: str = ""
    usage: str = ""
    example: str = ""
    members: tuple["Entry", ...] = ()
    inherits: tuple[str, ...] = ()
    is_shared: bool = False


@functools.cache
def entries_by_topic() -> dict[str, list[Entry]]:
    things = {name: getattr(pycore, name) for name in dir(pycore)} | {it.__name__: it for it in SHARED + RETURNED}
    classes = [thing for thing in things.values() if inspect.isclass(thing)]
    entries = {name: _entry(name, thing, classes) for name, thing in things.items()}
    topics = {topic: [entries.pop(name) for name in names.split()] for topic, names in TOPICS.items()}
    from_r = [_documented(f"r.{name}", name, getattr(pycore.r, name), pycore.r) for name in pycore.r.__all__]
    return topics | {"other": list(entries.values()), "r": sorted(from_r, key=_family_together)}


def every_entry() -> list[Entry]:
    return [each for topic in entries_by_topic().values() for entry in topic for each in (entry, *entry.members)]


def _family_together(entry: Entry) -> tuple[bool, str]:
    family = entry.name[1:]
    return (False, family) if f"d{family}" in pycore.r.__all__ else (True, entry.name)


def _entry(name: str, thing: Any, classes: list[type]) -> Entry:
    if not inspect.isclass(thing):
        return _documented(name, name, thing)
    ancestors = [base for base in thing.__mro__[1:] if base in classes]
    inherits = tuple(base.__name__ for base in ancestors if _members(base, classes))
    members = _members(thing, classes)
    if thing in SHARED:
        return Entry(name, name, members=members, is_shared=True)
    own = _documented(name, name, thing)
    return Entry(name, name, own.text, "" if thing in RETURNED else own.usage, own.example, members, inherits)


def _members(cls: type, classes: list[type]) -> tuple[Entry, ...]:
    """The documented methods and properties, but for those that an ancestor's entry lists."""
    elsewhere = {each for base in cls.__mro__[1:] if base in classes for each in base.__mro__}
    owners = [owner for owner in cls.__mro__[:-1] if owner not in elsewhere]
    members = []
    for name in dict.fromkeys(name for owner in owners for name in vars(owner) if not name.startswith("_")):
        key, member = f"{cls.__name__}.{name}", getattr(cls, name)
        is_property = isinstance(member, property | functools.cached_property)
        if (is_property or inspect.isroutine(member)) and member.__doc__ and name not in INTERNAL:
            members.append(_documented(key, key if inspect.ismethod(member) else f".{name}", member))
    return tuple(members)


def _documented(key: str, name: str, thing: Any, package: ModuleType = pycore) -> Entry:
    docstring = inspect.cleandoc(thing.__doc__ or "")
    text = re.sub(r"(?<!\n)\n(?!\n)", " ", docstring.partition(">>>")[0].strip())
    usage = name + _parameters(thing) if callable(thing) else ""
    shown = f"{name}()" if "." in name and callable(thing) else name
    return Entry(key, shown, text, usage, runnable_example(docstring, package))


def _parameters(function: Any) -> str:
    """As a student writes them: without types or `self`."""
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([it.replace(annotation=it.empty) for it in parameters if it.name != "self"]))
