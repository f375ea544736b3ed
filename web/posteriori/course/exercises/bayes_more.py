"""What a Bayesian probability means, and the Bayes table as code."""

import numpy as np

from posteriori.exercises import Choice, Code, Option, Text, slips

Choice(
    "bayes.2",
    lesson="bayes",
    type="understanding",
    title=Text(en="The probability of a settled fact", pt="A probabilidade de um fato consumado"),
    prompt=Text(
        en="""From the temperature of the sand, a biologist says that a turtle hatchling is female with probability 80%.
        Its sex was settled weeks ago, inside the egg. In the Bayesian view, what does the 80% describe?""",
        pt="""Pela temperatura da areia, uma bióloga diz que um filhote de tartaruga tem 80% de probabilidade de ser
        fêmea. O sexo dele foi definido há semanas, dentro do ovo. Na visão bayesiana, o que os 80% descrevem?""",
    ),
    options=[
        Option(
            Text(
                en="How strongly her information points to a female.",
                pt="O quanto a informação que ela tem aponta para uma fêmea.",
            ),
            right=True,
        ),
        Option(
            Text(
                en="A property of this hatchling, the same whatever anyone knows.",
                pt="Uma propriedade desse filhote, que não depende do que se sabe.",
            ),
            slips.named(
                Text(en="Probability put in the thing itself", pt="Probabilidade atribuída à própria coisa"),
                Text(
                    en="A colleague with the result of a hormone test would give another number, for the same animal.",
                    pt="Um colega com o resultado de um exame hormonal daria outro número, para o mesmo animal.",
                ),
            ),
        ),
        Option(
            Text(
                en="Nothing: a fact that is already settled cannot have a probability.",
                pt="Nada: um fato já decidido não pode ter probabilidade.",
            ),
            Text(
                en="A frequentist might say so of this one animal. For a Bayesian, it is enough that we do not know.",
                pt="Um frequentista poderia dizer isso desse animal. Para um bayesiano, basta não sabermos a resposta.",
            ),
        ),
        Option(
            Text(
                en="A personal opinion, which no data could oblige her to change.",
                pt="Uma opinião pessoal, que nenhum dado a obrigaria a mudar.",
            ),
            Text(
                en="New evidence does oblige her, and Bayes' theorem says by exactly how much.",
                pt="Uma evidência nova obriga, sim, e o teorema de Bayes diz exatamente quanto.",
            ),
        ),
    ],
    hints=[
        Text(
            en="If she examined the hatchling, what would change: the animal, or the number?",
            pt="Se ela examinasse o filhote, o que mudaria: o animal ou o número?",
        )
    ],
    solution=Text(
        en="""The hatchling is either female or not. The uncertainty is the biologist's, and the 80% measures it. More
        information would change the number and leave the turtle as it was.""",
        pt="""O filhote é fêmea ou não é. A incerteza está na bióloga, e é ela que os 80% medem. Mais informação
        mudaria o número, sem mudar nada na tartaruga.""",
    ),
)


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
        slips.prior_ignored(lambda p_h, p_e_h: np.divide(p_e_h, sum(p_e_h))),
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
        en=r"""Multiply: `p_he` holds each prior times its likelihood, $P(H \cap E)$. Add: their sum, `p_e`, is $P(E)$.
        Divide: an array divided by a number has every item divided by it.""",
        pt=r"""Multiplique: `p_he` guarda cada produto, $P(H \cap E)$. Some: o total deles, `p_e`, é $P(E)$. Divida:
        dividir um array por um número divide cada um dos seus itens.""",
    ),
)
