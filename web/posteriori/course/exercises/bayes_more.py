"""The Bayes table as code."""

import numpy as np

from posteriori.exercises import Code, Text, slips


def bayes(p_h, p_e_h):
    p_h = np.array(p_h)
    p_he = p_h * p_e_h
    p_e = p_he.sum()
    return p_he / p_e


Code(
    "bayes.1",
    lesson="bayes",
    title=Text(en="The theorem as a function", pt="O teorema como função"),
    function=bayes,
    inputs=[
        ([0.5, 0.5], [0.6, 0.2]),
        ([0.4, 0.35, 0.25], [0.02, 0.03, 0.05]),
        ([0.1, 0.2, 0.3, 0.4], [1, 0.5, 0, 0.2]),
    ],
    slips=[
        slips.not_normalised(lambda p_h, p_e_h: np.multiply(p_h, p_e_h)),
        slips.base_rate_ignored(lambda p_h, p_e_h: np.divide(p_e_h, sum(p_e_h))),
        slips.data_ignored(lambda p_h, p_e_h: p_h),
    ],
    prompt=Text(
        en=r"""The list `p_h` holds the priors, $P(H)$, and `p_e_h` the likelihoods, $P(E \mid H)$. Return the
        posteriors, for any number of hypotheses. `bayes([0.5, 0.5], [0.6, 0.2])` should give `[0.75, 0.25]`.""",
        pt=r"""A lista `p_h` traz as probabilidades a priori, $P(H)$, e `p_e_h`, as verossimilhanças, $P(E \mid H)$.
        Devolva as probabilidades a posteriori, para qualquer número de hipóteses.
        `bayes([0.5, 0.5], [0.6, 0.2])` deve dar `[0.75, 0.25]`.""",
    ),
    hints=[
        Text(
            en="Two lists cannot be multiplied, but an array and a list can: start with `np.array(p_h)`.",
            pt="Não dá para multiplicar duas listas, mas um array por uma lista, sim: comece com `np.array(p_h)`.",
        ),
        Text(en="Multiply, add, divide.", pt="Multiplique, some, divida."),
    ],
    solution=Text(
        en=r"`p_he` holds each $P(H \cap E)$, and their sum is $P(E)$.",
        pt=r"`p_he` guarda cada $P(H \cap E)$, e a soma delas é $P(E)$.",
    ),
)
