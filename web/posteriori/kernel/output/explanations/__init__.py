"""Says in plain words what an error means. The first rule that fits wins, and an error that fits none gets nothing."""

from collections.abc import Callable

from posteriori.kernel.output.explanations import arrays, fitting, names, plots, python, syntax, tables
from posteriori.kernel.output.explanations.rules import Failure, say

# Each subject's messages are in the catalogue of its name. The particular come before the general.
SUBJECTS = {
    "syntax": syntax.RULES,
    "fitting": fitting.RULES,
    "plots": plots.RULES,
    "tables": tables.RULES,
    "arrays": arrays.RULES,
    "python": python.RULES,
    "names": names.RULES,
}


def explain(error: BaseException, is_students: Callable[[str], bool]) -> str:
    """`is_students` tells the student's files from a library's, by name."""
    failure = Failure(error, is_students)
    if failure.explains_itself:
        return ""
    for subject, rules in SUBJECTS.items():
        for rule in rules:
            if (values := rule.fit(failure)) is not None:
                return say(f"{subject}.{rule.key}", **values)
    return ""
