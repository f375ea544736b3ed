from posteriori.exercises import FalseStep, Number, Proof, Text, slips, steps
from pycore import Pmf

Number(
    "79.7",
    lesson="naive-bayes",
    title=Text(en="A one-word filter", pt="Um filtro de uma palavra"),
    given={"spam": 0.3, "free_in_spam": 0.6, "free_in_ham": 0.05},
    vary={"spam": steps(0.1, 0.45, 0.05), "free_in_spam": steps(0.3, 0.8, 0.1), "free_in_ham": steps(0.02, 0.1, 0.01)},
    derived={
        "as_spam": lambda spam, free_in_spam: spam * free_in_spam,
        "as_ham": lambda spam, free_in_ham: (1 - spam) * free_in_ham,
    },
    answer=lambda spam, free_in_spam, free_in_ham: Pmf({"spam": spam, "ham": 1 - spam}).update(
        [free_in_spam, free_in_ham]
    )["spam"],
    slips=[
        slips.conditional_reversed(lambda free_in_spam: free_in_spam),
        slips.base_rate_ignored(lambda free_in_spam, free_in_ham: free_in_spam / (free_in_spam + free_in_ham)),
        slips.not_normalised(lambda as_spam: as_spam),
        slips.odds_for_probability(lambda as_spam, as_ham: as_spam / as_ham),
    ],
    prompt=Text(
        en="""Of the mail that reaches an inbox, <<spam:%>> is spam. The word *free* is in <<free_in_spam:%>> of the
        spam and in <<free_in_ham:%>> of the genuine mail. A new message has that word. What is the probability that it
        is spam?""",
        pt="""Das mensagens que chegam a uma caixa de entrada, <<spam:%>> são spam. A palavra *grátis* está em
        <<free_in_spam:%>> dos spams e em <<free_in_ham:%>> das mensagens normais. Chega uma mensagem com essa
        palavra. Qual é a probabilidade de ser spam?""",
    ),
    hints=[
        Text(
            en="What share of all mail is spam with the word? What share is genuine mail with the word?",
            pt="Que fração de todas as mensagens é spam com a palavra? E que fração é normal com a palavra?",
        ),
    ],
    solution=Text(
        en=r"""- Spam with the word: $<<spam>> \times <<free_in_spam>> = <<as_spam>>$.
        - Genuine mail with the word: $<<1 - spam>> \times <<free_in_ham>> = <<as_ham>>$.

        $$\frac{<<as_spam>>}{<<as_spam>> + <<as_ham>>} \approx <<answer>>$$""",
        pt=r"""- Spam com a palavra: $<<spam>> \times <<free_in_spam>> = <<as_spam>>$.
        - Normal com a palavra: $<<1 - spam>> \times <<free_in_ham>> = <<as_ham>>$.

        $$\frac{<<as_spam>>}{<<as_spam>> + <<as_ham>>} \approx <<answer>>$$""",
    ),
)

Number(
    "79.20",
    lesson="naive-bayes",
    type="modelling",
    title=Text(en="A two-word filter", pt="Um filtro de duas palavras"),
    given={"spam": 0.3, "free": [0.6, 0.05], "won": [0.5, 0.1]},
    vary={
        "spam": steps(0.15, 0.35, 0.05),
        "free": [[in_spam, in_ham] for in_spam in (0.4, 0.5, 0.6) for in_ham in (0.05, 0.1, 0.15)],
        "won": [[in_spam, in_ham] for in_spam in (0.3, 0.4, 0.5) for in_ham in (0.1, 0.15)],
    },
    derived={
        "before": lambda spam: Pmf({"spam": spam, "ham": 1 - spam}),
        "as_spam": lambda spam, free, won: spam * free[0] * won[0],
        "as_ham": lambda spam, free, won: (1 - spam) * free[1] * won[1],
    },
    where=lambda as_spam, as_ham: as_spam > 1.1 * as_ham,
    answer=lambda before, free, won: before.update(free).update(won)["spam"],
    slips=[
        slips.evidence_left_out(lambda before, free: before.update(free)["spam"]),
        slips.base_rate_ignored(lambda free, won: Pmf.uniform(["spam", "ham"]).update(free).update(won)["spam"]),
        slips.not_normalised(lambda as_spam: as_spam),
        slips.conditional_reversed(lambda free, won: free[0] * won[0]),
        slips.odds_for_probability(lambda as_spam, as_ham: as_spam / as_ham),
    ],
    prompt=Text(
        en="""A filter has learnt that <<spam:%>> of mail is spam, and how often two words appear. A message has both.
        Treating the words as independent within each class, what is the probability that it is spam?

        | Word | In spam | In genuine mail |
        |---|--:|--:|
        | free | <<free[0]:%>> | <<free[1]:%>> |
        | won | <<won[0]:%>> | <<won[1]:%>> |""",
        pt="""Um filtro aprendeu que <<spam:%>> das mensagens são spam e com que frequência duas palavras aparecem.
        Chega uma mensagem com as duas. Supondo que elas sejam independentes dentro de cada classe, qual é a
        probabilidade de ser spam?

        | Palavra | Nos spams | Nas normais |
        |---|--:|--:|
        | grátis | <<free[0]:%>> | <<free[1]:%>> |
        | ganhou | <<won[0]:%>> | <<won[1]:%>> |""",
    ),
    hints=[
        Text(
            en="Within a class, the probability of both words is the product of their probabilities.",
            pt="Dentro de uma classe, a probabilidade das duas palavras é o produto das probabilidades de cada uma.",
        ),
        Text(
            en="Score each class with prior × first word × second word, and then normalise.",
            pt="Em cada classe, multiplique a probabilidade a priori pelas das duas palavras. Depois, normalize.",
        ),
    ],
    solution=Text(
        en=r"""- Spam: $<<spam>> \times <<free[0]>> \times <<won[0]>> = <<as_spam>>$.
        - Genuine mail: $<<1 - spam>> \times <<free[1]>> \times <<won[1]>> = <<as_ham>>$.

        $$\frac{<<as_spam>>}{<<as_spam>> + <<as_ham>>} \approx <<answer>>$$

        Spam is the likelier class, so that is the filter's verdict.""",
        pt=r"""- Spam: $<<spam>> \times <<free[0]>> \times <<won[0]>> = <<as_spam>>$.
        - Normal: $<<1 - spam>> \times <<free[1]>> \times <<won[1]>> = <<as_ham>>$.

        $$\frac{<<as_spam>>}{<<as_spam>> + <<as_ham>>} \approx <<answer>>$$

        Como spam é a classe mais provável, é assim que o filtro classifica a mensagem.""",
    ),
)

Proof(
    "79.38",
    lesson="naive-bayes",
    type="challenge",
    title=Text(en="One ratio for each feature", pt="Uma razão para cada atributo"),
    prompt=Text(
        en=r"""A naive Bayes classifier has two classes, $S$ and $\bar S$, and yes-or-no features $x_1, \ldots, x_d$.
        Prove that its posterior odds are the prior odds times one likelihood ratio for each feature.

        Then, before you open the solution: what happens to its probabilities when the features are *not* independent
        within each class?""",
        pt=r"""Um classificador naive Bayes tem duas classes, $S$ e $\bar S$, e atributos de sim ou não,
        $x_1, \ldots, x_d$. Demonstre que a chance a posteriori é a chance a priori vezes uma razão de
        verossimilhança por atributo.

        Depois, antes de abrir a solução, pense: o que acontece com as probabilidades quando os atributos *não* são
        independentes dentro de cada classe?""",
    ),
    steps=[
        Text(
            en=r"""Start from the odds form: the whole observation $x$ multiplies the prior odds by
            $R = P(x \mid S)/P(x \mid \bar S)$.""",
            pt=r"""Parta da forma de chances: a observação completa, $x$, multiplica a chance a priori por
            $R = P(x \mid S)/P(x \mid \bar S)$.""",
        ),
        Text(
            en=r"""Features are independent within each class, so
            $R = \prod_i P(x_i \mid S) \big/ \prod_i P(x_i \mid \bar S)$.""",
            pt=r"""Os atributos são independentes dentro de cada classe; logo,
            $R = \prod_i P(x_i \mid S) \big/ \prod_i P(x_i \mid \bar S)$.""",
        ),
        Text(
            en=r"Pairing the factors gives one ratio $P(x_i \mid S)/P(x_i \mid \bar S)$ for each feature.",
            pt=r"Agrupando os fatores, fica uma razão $P(x_i \mid S)/P(x_i \mid \bar S)$ para cada atributo.",
        ),
    ],
    false_steps=[
        FalseStep(
            Text(
                en="A feature that is absent says nothing, so its ratio is 1.",
                pt="Um atributo ausente não informa nada; logo, sua razão é 1.",
            ),
            Text(
                en="Absence is evidence too. If most spam has a word, a message without it is less likely to be spam.",
                pt="A ausência também é evidência. Se quase todo spam tem certa palavra, a falta dela é um bom sinal.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Treat all the features as one piece of evidence, and then use the naive assumption.",
            pt="Trate todos os atributos como uma só evidência e depois use a suposição ingênua.",
        ),
    ],
    solution=Text(
        en=r"""Take the odds form, and split both likelihoods by independence within each class:

        $$\frac{P(S \mid x)}{P(\bar S \mid x)} = \frac{P(S)}{P(\bar S)}
        \prod_i \frac{P(x_i \mid S)}{P(x_i \mid \bar S)}$$

        If a feature appears with probability $p$ in $S$ and $q$ in $\bar S$, its ratio is $p/q$ when it is present and
        $(1-p)/(1-q)$ when it is absent.

        When independence fails, shared evidence is counted more than once: an exact copy of a feature squares its
        ratio. The probabilities then come out too extreme, although the winning class is often still the right one.""",
        pt=r"""Tome a forma de chances e fatore as duas verossimilhanças, pela independência dentro de cada classe:

        $$\frac{P(S \mid x)}{P(\bar S \mid x)} = \frac{P(S)}{P(\bar S)}
        \prod_i \frac{P(x_i \mid S)}{P(x_i \mid \bar S)}$$

        Se um atributo aparece com probabilidade $p$ em $S$ e $q$ em $\bar S$, sua razão é $p/q$ quando ele está
        presente e $(1-p)/(1-q)$ quando está ausente.

        Quando a independência falha, a mesma evidência é contada mais de uma vez: a cópia exata de um atributo eleva
        sua razão ao quadrado. As probabilidades saem extremas demais, embora a classe vencedora muitas vezes continue
        sendo a certa.""",
    ),
)
