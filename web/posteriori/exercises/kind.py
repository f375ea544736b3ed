"""What every kind of exercise gives the compiler."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from posteriori.exercises.authoring import Slip
from posteriori.exercises.ranges import Range
from posteriori.exercises.text import Writer
from posteriori.exercises.variants import Data, Figures


class Kind(ABC):
    name: str
    # The marking refers to a slip by its position here.
    slips: Sequence[Slip] = ()

    @abstractmethod
    def texts(self, writer: Writer) -> Data:
        """What this kind adds to the exercise's data, in the writer's language."""

    def marking(self, figures: Figures, own: bool) -> Data:
        """What the page needs to mark one variant. `own` says that these are the exercise's own figures."""
        return {}

    def answers(self, marking: Data) -> list[Range]:
        """The numbers that a student may copy from the solution, which must then be accepted."""
        return []

    def fingerprinted(self, marking: Data) -> Data:
        """What the fingerprint takes from a variant's marking."""
        return marking

    def meaning(self, data: Data) -> object:
        """Whatever else a stored answer depends on, for the fingerprint."""
        return None
