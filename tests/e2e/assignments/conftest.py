"""A teacher's course, made and built by the installed command."""

import shutil
import subprocess
import sysconfig

import pytest

from posteriori.exercises.compiler import compile_folder

LESSON = """\
# Junk mail

{{< exercise spam >}}

{{< exercise mean >}}

{{< exercise half >}}
"""
EXERCISES = """\
from posteriori.exercises import *

Number(
    "spam",
    title="One word",
    given={"spam": 0.3, "hit": 0.6},
    vary={"spam": steps(0.1, 0.45, 0.01), "hit": steps(0.4, 0.9, 0.1)},
    answer=lambda spam, hit: spam * hit / (spam * hit + (1 - spam) * 0.05),
    slips=[slips.not_normalised(lambda spam, hit: spam * hit)],
    prompt="<<spam:%>> of mail is spam. FREE is in <<hit:%>> of spam and 5% of the rest. Find $P(S \\\\mid F)$.",
    hints=["What share of all mail has the word?"],
    solution="Bayes' theorem gives <<answer>>.",
)

def mean(k, n):
    return (k + 1) / (n + 2)

Code("mean", title="The mean", prompt="Write `mean`.", function=mean, inputs=[(6, 9), (0, 5)], seconds=2)
Number("half", title="A fair coin", prompt="Heads?", answer=0.5, solution="One of two.")
Written("why", prompt="Why does a zero prior stay zero?", points=["A product."], solution="It multiplies.")
Choice("ratios", prompt="4 × 5", options=[Option("20", right=True), Option("9", slips.ratios_added)], solution="20")
Choice("said", prompt="Who errs?", options=[Option("Nobody", right=True), Option("“I am due”", "Luck.")], solution="-")
Proof("order", prompt="Prove it.", steps=["First.", "Then."], false_steps=[FalseStep("Never.", "No.")], solution="So.")
"""


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return tmp_path_factory.mktemp("teacher") / "course"


@pytest.fixture(scope="session")
def site_folder(course):
    command = shutil.which("posteriori", path=sysconfig.get_path("scripts"))
    subprocess.run([command, "new", course, "--language", "en"], check=True)
    (course / "lessons/02-spam.md").write_text(LESSON, "utf-8")
    (course / "exercises/spam.py").write_text(EXERCISES, "utf-8")
    subprocess.run([command, "build", course, "--out", course.parent / "site"], check=True)
    return course.parent / "site"


@pytest.fixture(scope="session")
def exercises(course, site_folder):
    return {name: found.data["en"] for name, found in compile_folder(course / "exercises", ["en"]).items()}
