"""The five kinds of exercise, as an author writes them. Making one adds it to the course."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal

from posteriori.exercises.errors import ExerciseError, Place, authors_place
from posteriori.exercises.text import Wording

# Its parameters name the figures that it needs.
Formula = Callable[..., Any]
Unit = Literal["probability", "odds", "count", "number"]
Type = Literal["application", "understanding", "modelling", "challenge", "proof"]


def steps(first: float, last: float, step: float = 1) -> list[float]:
    """Evenly spaced figures, both ends included, with no floating-point dust.

    >>> steps(0.1, 0.3, 0.05)
    [0.1, 0.15, 0.2, 0.25, 0.3]
    """
    start, stop, gap = (Decimal(str(value)) for value in (first, last, step))
    if gap == 0 or (stop - start) / gap < 0:
        raise ExerciseError(authors_place(), "bad_step")
    convert = int if isinstance(first, int) and isinstance(step, int) else float
    return [convert(start + index * gap) for index in range(int((stop - start) / gap) + 1)]


@dataclass(frozen=True)
class Slip:
    """A known mistake: what it would give, and what to tell the student who makes it."""

    gives: Formula | None
    feedback: Wording
    # Slips of one name are counted as one, across exercises.
    name: Wording | None = None
    # Takes the name's place in that count.
    key: str | None = None
    # The passage that mends it, as "lesson#heading".
    see: Wording = ""

    def __call__(self, gives: Formula | None = None, *, feedback: Wording = "", see: Wording = "") -> "Slip":
        """The same slip, as one exercise shows it."""
        return replace(self, gives=gives, feedback=feedback or self.feedback, see=see or self.see)


@dataclass(frozen=True)
class Field:
    label: Wording
    answer: Formula
    slips: Sequence[Slip] = ()
    unit: Unit = "probability"
    digits: int = 2
    tolerance: float | Formula = 0


@dataclass(frozen=True)
class Option:
    text: Wording
    reason: Wording | Slip = ""
    right: bool | Formula = False


@dataclass(frozen=True)
class FalseStep:
    text: Wording
    reason: Wording | Slip


@dataclass
class Exercise:
    id: str
    _: KW_ONLY
    prompt: Wording
    solution: Wording
    title: Wording = ""
    lesson: str = ""
    type: Type = "application"
    hints: Sequence[Wording] = ()
    given: Mapping[str, Any] = field(default_factory=dict)
    vary: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    derived: Mapping[str, Formula] = field(default_factory=dict)
    where: Formula | None = None
    variants: int = 30
    see: Wording = ""
    standalone: bool = True
    place: Place = field(init=False, default_factory=authors_place)

    def __post_init__(self) -> None:
        if _collections:
            _collections[-1].append(self)


@dataclass(kw_only=True)
class Number(Exercise):
    """One number (`answer`, `slips`, `unit`, `digits`, `tolerance`) or several (`fields`)."""

    answer: Formula | None = None
    slips: Sequence[Slip] = ()
    unit: Unit = "probability"
    digits: int = 2
    tolerance: float | Formula = 0
    fields: Sequence[Field] = ()


@dataclass(kw_only=True)
class Choice(Exercise):
    options: Sequence[Option]
    shuffle: bool = True


@dataclass(kw_only=True)
class Code(Exercise):
    """The student writes `function`, which must agree with the author's on each tuple of `inputs`."""

    function: Callable[..., Any]
    inputs: Sequence[Any]
    function_pt: Callable[..., Any] | None = None
    # The function's name when answers were first stored.
    formerly: str = ""
    slips: Sequence[Slip] = ()
    starter: Wording = ""
    tolerance: float | Sequence[Any] | Mapping[Any, Any] = 0
    seeds: int = 0
    seconds: float = 5
    solution: Wording = ""


@dataclass(kw_only=True)
class Written(Exercise):
    """The student compares their reason with `solution`, and with the `points` that it should make."""

    points: Sequence[Wording] = ()
    type: Type = "understanding"


@dataclass(kw_only=True)
class Proof(Exercise):
    """`steps` are in the right order; those in an inner list may come in any order."""

    steps: Sequence[Wording | list[Wording]]
    false_steps: Sequence[FalseStep] = ()
    type: Type = "proof"


_collections: list[list[Exercise]] = []


@contextmanager
def collecting() -> Iterator[list[Exercise]]:
    """Gathers the exercises made inside the block."""
    _collections.append([])
    try:
        yield _collections[-1]
    finally:
        _collections.pop()
