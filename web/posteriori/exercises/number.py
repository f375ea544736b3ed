"""Number exercises: the ranges of typed values that earn each verdict."""

import itertools
import math
from typing import get_args

from posteriori.exercises.authoring import Field, Formula, Number, Unit
from posteriori.exercises.errors import ExerciseError
from posteriori.exercises.kind import Kind
from posteriori.exercises.ranges import Range, tidy
from posteriori.exercises.text import Writer
from posteriori.exercises.variants import Data, Figures, Unfit, apply


def _half_unit(value: float, digits: int) -> float:
    """How far rounding to `digits` significant digits can move a value."""
    return 0.5 * 10.0 ** (math.floor(math.log10(abs(value))) - digits + 1) if value else 0


class NumberKind(Kind):
    name = "number"

    def __init__(self, exercise: Number) -> None:
        self.exercise = exercise
        if (exercise.answer is None) != bool(exercise.fields) or (exercise.fields and exercise.slips):
            raise ExerciseError(exercise.place, "answer_or_fields")
        self.fields = list(exercise.fields)
        if exercise.answer is not None:
            self.fields = [
                Field("", exercise.answer, exercise.slips, exercise.unit, exercise.digits, exercise.tolerance)
            ]
        for field in self.fields:
            if field.unit not in get_args(Unit):
                raise ExerciseError(exercise.place, "not_one_of", value=field.unit, known=", ".join(get_args(Unit)))
        self.slips = [slip for field in self.fields for slip in field.slips]

    def texts(self, writer: Writer) -> Data:
        return {"fields": [{"label": writer.markdown(field.label), "unit": field.unit} for field in self.fields]}

    def marking(self, figures: Figures, own: bool) -> Data:
        values = [self._number(field, field.answer, figures) for field in self.fields]
        if len(values) == 1:
            figures.setdefault("answer", values[0])
        positions = itertools.count()
        fields = []
        hides_slip = False
        for field, value in zip(self.fields, values, strict=True):
            marking = self._right(field, value, figures)
            slips = [self._slip(field, next(positions), figures, marking) for _ in field.slips]
            marking["slips"] = [slip for slip in slips if slip and not marking["right"].overlaps(slip["range"])]
            if len(marking["slips"]) < len(slips):
                hides_slip = True
                if not own:
                    hidden = next(at for at, slip in enumerate(slips) if slip not in marking["slips"])
                    raise Unfit("slip_is_right", number=hidden + 1)
            if not own:
                _refuse_lookalikes(slips)
            fields.append(marking)
        return {"fields": fields, "followUp": hides_slip and bool(self.exercise.vary)}

    def answers(self, marking: Data) -> list[Range]:
        return [field["right"] for field in marking["fields"]]

    def _number(self, field: Field, formula: Formula | float | None, figures: Figures) -> float:
        value = apply(formula, figures, self.exercise.place)
        try:
            number = tidy(float(value))
            return float(round(float(value))) if field.unit == "count" and number.is_integer() else number
        except (TypeError, ValueError) as error:
            raise ExerciseError(self.exercise.place, "not_number", value=repr(value)[:40]) from error

    def _right(self, field: Field, value: float, figures: Figures) -> Data:
        fits = {"probability": 0 <= value <= 1, "count": value.is_integer(), "odds": value >= 0, "number": True}
        if not (math.isfinite(value) and fits[field.unit]):
            raise Unfit("wrong_unit", unit=field.unit)
        if field.tolerance:
            margin = abs(self._number(field, field.tolerance, figures))
            margin = float(f"{margin:.2g}")  # The page states it.
            return {"value": value, "digits": field.digits, "within": margin, "right": Range(value, margin), "near": []}
        if field.unit == "count":
            return {"value": value, "digits": 0, "right": Range(value, 0, is_count=True), "near": []}
        digits = field.digits
        while field.unit == "probability" and value < 1 <= value + _half_unit(value, digits):
            digits += 1  # 0.9997 must not pass as certainty.
        margin = _half_unit(value, digits)
        too_short = float(f"{value:.{max(digits - 1, 1)}g}")
        near = [Range(value, 3 * margin), Range(too_short, 0)]
        is_certainty = field.unit == "probability" and too_short == 1
        if f"{abs(too_short):e}".startswith("1.000000") and abs(value) < abs(too_short) and not is_certainty:
            # Just under a power of ten the last digit is ten times finer than just over it: 0.99% may be called 1%.
            gap = abs(too_short - value)
            margin = gap if margin < gap <= 3 * margin else margin
        return {"value": value, "digits": digits, "right": Range(value, margin), "near": near}

    def _slip(self, field: Field, position: int, figures: Figures, right: Data) -> Data:
        """Empty when the slip gives no number for these figures."""
        try:
            value = self._number(field, self.slips[position].gives, figures)
        except ZeroDivisionError:
            return {}
        if not math.isfinite(value):
            return {}
        if "within" in right:
            return {"slip": position, "value": value, "range": Range(value, right["within"])}
        is_count = field.unit == "count" and value.is_integer()
        margin = (0 if is_count else 0.5) if field.unit == "count" else _half_unit(value, right["digits"])
        return {"slip": position, "value": value, "range": Range(value, margin, is_count)}


def _refuse_lookalikes(slips: list[Data]) -> None:
    for (first, one), (second, other) in itertools.combinations(enumerate(slips, 1), 2):
        if one["range"].overlaps(other["range"]):
            raise Unfit("slips_alike", first=first, second=second)
