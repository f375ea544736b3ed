"""The pictures of the lesson on naive Bayes. The lesson passes in the words."""

from collections.abc import Mapping, Sequence

import numpy as np

from pycore import Chart, GaussianNB, Table, TextClassifier
from pycore.charts.marks import Axis, Mark, Panel, Points, Rects, Rule, Text
from pycore.language import format_number

MOST_WORDS = 12
LONGEST_NAME = 14
BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"
SPECIES_COLOURS = ("orange", "purple", "green")


def percent(probability: float) -> str:
    """Never 0% or 100%: these models are never certain."""
    if probability < 0.001:
        return f"< {format_number(0.1)}%"
    if probability > 0.999:
        return f"> {format_number(99.9)}%"
    return f"{format_number(round(100 * probability, 1))}%"


def word_weights(model: TextClassifier, message: str, words: Mapping[str, str]) -> Chart:
    """A bar for the prior, for each word and for their total. Spam is always to the right, whichever class wins.

    `words` has: prior, others, total, new, spam, genuine, axis.
    """
    why = model.explain(message)
    sign = 1 if why.prediction == "spam" else -1
    typed = dict.fromkeys(model.words(message))
    rows = [(word, sign * why.weights.get(word, np.nan)) for word in typed]
    if len(rows) > MOST_WORDS:
        rows[MOST_WORDS - 1 :] = [(words["others"], float(np.nansum([row[1] for row in rows[MOST_WORDS - 1 :]])))]
    rows.insert(0, (words["prior"], sign * why.prior_weight))
    rows.append((words["total"], float(np.nansum([weight for _, weight in rows]))))

    weights = np.array([weight for _, weight in rows])
    heights = -np.arange(len(rows), dtype=float)
    reach = max(2.0, 1.05 * float(np.nanmax(np.abs(weights))))
    marks: list[Mark] = [Rule("x", 0, color="muted")]
    for side, colour, label in (weights < 0, "blue", words["genuine"]), (weights >= 0, "orange", words["spam"]):
        if side.any():
            ends, middles = weights[side], heights[side]
            left, right = np.minimum(ends, 0), np.maximum(ends, 0)
            marks.append(Rects(left, right, middles - 0.35, middles + 0.35, color=colour, label=label))
    notes = [words["new"] if np.isnan(weight) else format_number(round(weight, 2)) for weight in weights]
    for height, weight, note in zip(heights, weights, notes, strict=True):
        # Each figure stands across the zero line from its bar, where there is always room.
        offset = reach * (-0.03 if weight >= 0 else 0.03)
        marks.append(Text([offset], [height], [note], "end" if weight >= 0 else "start", color="muted"))

    names = [name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…" for name, _ in rows]
    title = f"P(spam): {percent(why.probabilities['spam'])}"
    summary = "; ".join(f"{name}: {note}" for name, note in zip(names, notes, strict=True))
    y = Axis(limits=(0.4 - len(rows), 0.6), ticks=dict(zip(heights.tolist(), names, strict=True)))
    return Chart(Panel(tuple(marks), Axis(words["axis"], (-reach, reach)), y, title, summary))


def penguin_map(birds: Table, model: GaussianNB, bill: float, flipper: float, labels: Sequence[str]) -> Chart:
    """The measured birds, and one more whose species the model must guess. `labels` name the two axes and that bird."""
    marks: list[Mark] = []
    for species, colour in zip(model.classes_.tolist(), SPECIES_COLOURS, strict=True):
        kin = birds[birds["species"] == species]
        marks.append(Points(kin[BILL], kin[FLIPPER], 2.5, color=colour, label=species, opacity=0.6))
    marks += [Points([bill], [flipper], 6, color="ink", label=labels[2])]
    shares = model.explain({BILL: bill, FLIPPER: flipper}).probabilities
    verdict = " · ".join(f"{name} {percent(shares[name])}" for name in sorted(shares, key=lambda it: -shares[it])[:2])
    return Chart(Panel(tuple(marks), Axis(labels[0], (30, 62)), Axis(labels[1], (168, 235)), verdict, verdict))
