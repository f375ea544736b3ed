from posteriori.exercises import FalseStep, Proof, Text

Proof(
    "79.36",
    lesson="bayes",
    title=Text(en="The theorem, from the definition", pt="O teorema a partir da definição"),
    prompt=Text(
        en=r"""Let $P(A) > 0$ and $P(B) > 0$. From the definition of conditional probability alone, show that
        $P(A \mid B) = P(B \mid A)\,P(A)/P(B)$, and then why the two conditionals usually differ.""",
        pt=r"""Sejam $P(A) > 0$ e $P(B) > 0$. Só com a definição de probabilidade condicional, mostre que
        $P(A \mid B) = P(B \mid A)\,P(A)/P(B)$ e, depois, por que as duas condicionais costumam ser diferentes.""",
    ),
    steps=[
        [
            Text(
                en=r"The definition of $P(A \mid B)$ gives $P(A \cap B) = P(A \mid B)\,P(B)$.",
                pt=r"Da definição de $P(A \mid B)$ vem $P(A \cap B) = P(A \mid B)\,P(B)$.",
            ),
            Text(
                en=r"The definition of $P(B \mid A)$ gives $P(A \cap B) = P(B \mid A)\,P(A)$.",
                pt=r"Da definição de $P(B \mid A)$ vem $P(A \cap B) = P(B \mid A)\,P(A)$.",
            ),
        ],
        Text(
            en=r"Both describe the same event, so $P(A \mid B)\,P(B) = P(B \mid A)\,P(A)$.",
            pt=r"As duas descrevem o mesmo evento; logo, $P(A \mid B)\,P(B) = P(B \mid A)\,P(A)$.",
        ),
        Text(
            en=r"Dividing by $P(B)$, $P(A \mid B) = P(B \mid A)\,P(A)/P(B)$.",
            pt=r"Dividindo por $P(B)$, $P(A \mid B) = P(B \mid A)\,P(A)/P(B)$.",
        ),
        Text(
            en="So one conditional is the other times $P(A)/P(B)$, a factor that is 1 only when $P(A) = P(B)$.",
            pt="Assim, uma condicional é a outra vezes $P(A)/P(B)$, fator que só vale 1 quando $P(A) = P(B)$.",
        ),
    ],
    false_steps=[
        FalseStep(
            Text(
                en=r"By the product rule, $P(A \cap B) = P(A)\,P(B)$.",
                pt=r"Pela regra do produto, $P(A \cap B) = P(A)\,P(B)$.",
            ),
            Text(
                en=r"$P(A \cap B) = P(A)\,P(B)$ holds only for independent events, and nothing says that these are.",
                pt=r"$P(A \cap B) = P(A)\,P(B)$ só vale para eventos independentes, e nada diz que estes o sejam.",
            ),
        ),
    ],
    hints=[Text(en=r"Write $P(A \cap B)$ in two ways.", pt=r"Escreva $P(A \cap B)$ de duas maneiras.")],
    solution=Text(
        en=r"""Both conditionals exist, since $P(A)$ and $P(B)$ are positive. Multiplying out their definitions,

        $$\begin{aligned} P(A \mid B)\,P(B) &= P(A \cap B) \\ &= P(B \mid A)\,P(A). \end{aligned}$$

        Divide the two ends by $P(B)$ to get the theorem. The conditionals measure the same overlap against different
        wholes, so they agree only if $P(A) = P(B)$, or if the overlap has probability zero.""",
        pt=r"""As duas condicionais existem, pois $P(A)$ e $P(B)$ são positivas. Das definições,

        $$\begin{aligned} P(A \mid B)\,P(B) &= P(A \cap B) \\ &= P(B \mid A)\,P(A). \end{aligned}$$

        Basta dividir os extremos por $P(B)$. As condicionais comparam a mesma interseção com totais diferentes; por
        isso, só coincidem se $P(A) = P(B)$ ou se a interseção tem probabilidade zero.""",
    ),
)

Proof(
    "79.35",
    lesson="bayes",
    title=Text(en="The theorem for many hypotheses", pt="O teorema para várias hipóteses"),
    prompt=Text(
        en=r"""Exactly one of $H_1, \ldots, H_n$ is true. Each has positive probability, and so has $E$. Prove that

        $$P(H_i \mid E) = \frac{P(E \mid H_i)\,P(H_i)}{\sum_j P(E \mid H_j)\,P(H_j)}.$$""",
        pt=r"""Exatamente uma das hipóteses $H_1, \ldots, H_n$ é verdadeira. Todas têm probabilidade positiva, assim
        como $E$. Demonstre que

        $$P(H_i \mid E) = \frac{P(E \mid H_i)\,P(H_i)}{\sum_j P(E \mid H_j)\,P(H_j)}.$$""",
    ),
    steps=[
        [
            Text(
                en=r"By definition, $P(H_i \mid E) = P(E \cap H_i)/P(E)$.",
                pt=r"Por definição, $P(H_i \mid E) = P(E \cap H_i)/P(E)$.",
            ),
            Text(
                en=r"The hypotheses cut $E$ into pieces that do not overlap, so $P(E) = \sum_j P(E \cap H_j)$.",
                pt=r"As hipóteses dividem $E$ em partes disjuntas; logo, $P(E) = \sum_j P(E \cap H_j)$.",
            ),
        ],
        Text(
            en=r"Putting these together, $P(H_i \mid E) = P(E \cap H_i) / \sum_j P(E \cap H_j)$.",
            pt=r"Juntando as duas igualdades, $P(H_i \mid E) = P(E \cap H_i) / \sum_j P(E \cap H_j)$.",
        ),
        Text(
            en=r"In that fraction, replace each $P(E \cap H_j)$ by $P(E \mid H_j)\,P(H_j)$, and the theorem appears.",
            pt=r"Nessa fração, troque cada $P(E \cap H_j)$ por $P(E \mid H_j)\,P(H_j)$, e o teorema aparece.",
        ),
    ],
    false_steps=[
        FalseStep(
            Text(
                en=r"One of the hypotheses is true, so $\sum_j P(E \mid H_j) = 1$.",
                pt=r"Uma das hipóteses é verdadeira; logo, $\sum_j P(E \mid H_j) = 1$.",
            ),
            Text(
                en="Priors add up to 1, but likelihoods need not: $E$ could be certain under every hypothesis.",
                pt="Os $P(H_j)$ somam 1; as verossimilhanças, nem sempre: $E$ pode ser certo em todas as hipóteses.",
            ),
        ),
    ],
    hints=[
        Text(
            en="Write everything with intersections first, and bring in the likelihoods last.",
            pt="Escreva tudo com interseções primeiro e deixe as verossimilhanças para o fim.",
        ),
    ],
    solution=Text(
        en=r"""The events $E \cap H_j$ do not overlap and together make up $E$. With the product rule, that is the law
        of total probability:

        $$\begin{aligned} P(E) &= \sum_j P(E \cap H_j) \\ &= \sum_j P(E \mid H_j)\,P(H_j). \end{aligned}$$

        The definition says that $P(H_i \mid E) = {P(E \cap H_i)/P(E)}$. Its numerator is $P(E \mid H_i)\,P(H_i)$, by
        the product rule again, and its denominator is the sum above.""",
        pt=r"""Os eventos $E \cap H_j$ são disjuntos e, unidos, formam $E$. Com a regra do produto, temos a lei da
        probabilidade total:

        $$\begin{aligned} P(E) &= \sum_j P(E \cap H_j) \\ &= \sum_j P(E \mid H_j)\,P(H_j). \end{aligned}$$

        Por definição, $P(H_i \mid E) = {P(E \cap H_i)/P(E)}$. O numerador é $P(E \mid H_i)\,P(H_i)$, de novo pela
        regra do produto, e o denominador é a soma acima.""",
    ),
)
