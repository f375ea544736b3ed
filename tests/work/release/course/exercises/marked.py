from math import comb

from posteriori.exercises import Choice, Code, FalseStep, Number, Option, Proof, Written, slips, steps

Number(
    "spam",
    given={"spam": 0.3, "hit": 0.6},
    vary={"spam": steps(0.1, 0.45, 0.01), "hit": steps(0.4, 0.9, 0.1)},
    answer=lambda spam, hit: spam * hit / (spam * hit + (1 - spam) * 0.05),
    slips=[slips.not_normalised(lambda spam, hit: spam * hit)],
    prompt="<<spam:%>> of mail is spam. FREE is in <<hit:%>> of spam and 5% of the rest.",
    hints=["What share of all mail has the word?"],
    solution="<<answer>>",
)
Number("fifths", prompt="Two of five?", answer=0.4, solution="<<answer>>")
Number("tiny", prompt="Fifty heads?", answer=0.5**50, solution="<<answer>>")
Number("ways", prompt="15 of 30?", answer=comb(30, 15), unit="count", solution="<<answer>>")
Choice(
    "ratios",
    given={"a": 4},
    vary={"a": steps(3, 90)},
    prompt="<<a>> × 5",
    options=[Option("<<a * 5>>", right=True), Option("<<a + 5>>", slips.ratios_added), Option("1", "No.")],
    solution="<<a * 5>>",
)
Proof("order", prompt="Prove it.", steps=["First.", "Then."], false_steps=[FalseStep("Never.", "No.")], solution="So.")
Written("why", prompt="Why does a zero prior stay zero?", solution="It multiplies.")


def likelihood(p, k, n):
    return p**k * (1 - p) ** (n - k)


Code("likelihood", prompt="Write `likelihood`.", function=likelihood, inputs=[(0.5, 30, 60), (0.3, 20, 60)])
