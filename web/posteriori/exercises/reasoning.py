"""The kinds that are answered in words or by picking: choice, written reason and proof."""

from dataclasses import replace

from posteriori.exercises.authoring import Choice, Proof, Slip, Written
from posteriori.exercises.errors import ExerciseError
from posteriori.exercises.kind import Kind
from posteriori.exercises.text import Wording, Writer, fill
from posteriori.exercises.variants import Data, Figures, Unfit, apply, shuffled


def _slip_of(reason: Wording | Slip, text: Wording, key: str) -> Slip:
    """A reason in words is named after its option or step, and is not the slip of another that reads the same."""
    slip = reason(lambda: None) if callable(reason) else Slip(None, reason)
    return slip if slip.name else replace(slip, name=text, key=slip.key or key)


class ChoiceKind(Kind):
    """Slip number i is the reason against option number i."""

    name = "choice"

    def __init__(self, exercise: Choice) -> None:
        self.exercise = exercise
        if any(option.right is not True and not option.reason for option in exercise.options):
            raise ExerciseError(exercise.place, "no_reason")
        self.slips = [_slip_of(it.reason, it.text, f"{exercise.id}#{at}") for at, it in enumerate(exercise.options, 1)]
        self._written: list[tuple[Writer, list[str]]] = []

    def texts(self, writer: Writer) -> Data:
        options = [writer.markdown(option.text) for option in self.exercise.options]
        self._written.append((writer, options))
        return {"options": options}

    def marking(self, figures: Figures, own: bool) -> Data:
        exercise = self.exercise
        right = [index for index, option in enumerate(exercise.options) if apply(option.right, figures, exercise.place)]
        if len(right) != 1:
            raise Unfit("one_right", count=len(right))
        for writer, options in self._written:
            values = writer.values(figures)
            if len({fill(option, values) for option in options}) < len(options):
                raise Unfit("options_alike")
        order = list(range(len(exercise.options)))
        seed = f"{exercise.id} {[figures[name] for name in exercise.vary if isinstance(figures[name], int | float)]}"
        return {"right": right[0], "order": shuffled(order, seed) if exercise.shuffle else order}

    def meaning(self, data: Data) -> object:
        return data["options"]


class WrittenKind(Kind):
    name = "written"

    def __init__(self, exercise: Written) -> None:
        self.exercise = exercise

    def texts(self, writer: Writer) -> Data:
        return {"points": [writer.markdown(point) for point in self.exercise.points]}


class ProofKind(Kind):
    """Each true step has a rank, and ranks may not fall along an answer. Each false step has a slip."""

    name = "proof"

    def __init__(self, exercise: Proof) -> None:
        groups = [step if isinstance(step, list) else [step] for step in exercise.steps]
        if len(groups) < 2:
            raise ExerciseError(exercise.place, "few_steps")
        self.slips = [
            _slip_of(it.reason, it.text, f"{exercise.id}#{at}") for at, it in enumerate(exercise.false_steps, 1)
        ]
        self.steps = [(text, {"rank": rank}) for rank, group in enumerate(groups) for text in group]
        self.steps += [(step.text, {"slip": index}) for index, step in enumerate(exercise.false_steps)]
        self.steps = shuffled(self.steps, exercise.id)
        ranks = [role["rank"] for _, role in self.steps if "rank" in role]
        if ranks == sorted(ranks):
            self.steps.reverse()

    def texts(self, writer: Writer) -> Data:
        return {"steps": [{"text": writer.markdown(text), **role} for text, role in self.steps]}

    def meaning(self, data: Data) -> object:
        return data["steps"]
