"""What a course's exercises/*.py files import. docs/exercises.md describes the format."""

from posteriori.exercises import slips
from posteriori.exercises.authoring import Choice, Code, FalseStep, Field, Number, Option, Proof, Slip, Written, steps
from posteriori.exercises.text import Text

__all__ = [
    "Choice",
    "Code",
    "FalseStep",
    "Field",
    "Number",
    "Option",
    "Proof",
    "Slip",
    "Text",
    "Written",
    "slips",
    "steps",
]
