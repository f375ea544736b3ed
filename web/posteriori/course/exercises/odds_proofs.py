from posteriori.exercises import FalseStep, Proof, Text

Proof(
    "79.39",
    lesson="odds",
    title=Text(en="Where the odds form comes from", pt="De onde vem a forma de chances"),
    prompt=Text(
        en=r"""Take $0 < P(H) < 1$ and $P(E \mid \bar H) > 0$. From Bayes' theorem, prove that posterior odds =
        likelihood ratio × prior odds.""",
        pt=r"""Suponha $0 < P(H) < 1$ e $P(E \mid \bar H) > 0$. A partir do teorema de Bayes, demonstre que chance a
        posteriori = razão de verossimilhança × chance a priori.""",
    ),
    steps=[
        [
            Text(
                en=r"For $H$, the theorem says $P(H \mid E) = P(E \mid H)\,P(H)/P(E)$.",
                pt=r"Para $H$, o teorema diz que $P(H \mid E) = P(E \mid H)\,P(H)/P(E)$.",
            ),
            Text(
                en=r"For $\bar H$, the theorem says $P(\bar H \mid E) = P(E \mid \bar H)\,P(\bar H)/P(E)$.",
                pt=r"Para $\bar H$, o teorema diz que $P(\bar H \mid E) = P(E \mid \bar H)\,P(\bar H)/P(E)$.",
            ),
        ],
        Text(
            en=r"Divide the equation for $H$ by the one for $\bar H$. The common $P(E)$ cancels.",
            pt=r"Divida a equação de $H$ pela de $\bar H$. O fator comum $P(E)$ se cancela.",
        ),
        Text(
            en=r"""What remains is the posterior odds on the left, and $P(E \mid H)/P(E \mid \bar H)$ times
            $P(H)/P(\bar H)$ on the right.""",
            pt=r"""Sobram a chance a posteriori, à esquerda, e $P(E \mid H)/P(E \mid \bar H)$ vezes $P(H)/P(\bar H)$,
            à direita.""",
        ),
    ],
    false_steps=[
        FalseStep(
            Text(
                en=r"The hypotheses are complements, so $P(E \mid \bar H) = 1 - P(E \mid H)$.",
                pt=r"As hipóteses são complementares; logo, $P(E \mid \bar H) = 1 - P(E \mid H)$.",
            ),
            Text(
                en=r"""Complements add up to 1 only before the bar. $P(E \mid H)$ and $P(E \mid \bar H)$ describe two
                different groups, and neither fixes the other.""",
                pt=r"""Complementares só somam 1 antes da barra. $P(E \mid H)$ e $P(E \mid \bar H)$ descrevem grupos
                diferentes, e uma não determina a outra.""",
            ),
        ),
    ],
    hints=[
        Text(
            en="Odds are one probability divided by another. Write the theorem for each.",
            pt="A chance é uma probabilidade dividida por outra. Escreva o teorema para cada uma.",
        ),
    ],
    solution=Text(
        en=r"""Write the theorem for $H$ and for $\bar H$. Both have the denominator $P(E)$, which cancels when we
        divide one by the other:

        $$\frac{P(H \mid E)}{P(\bar H \mid E)} = \frac{P(E \mid H)}{P(E \mid \bar H)} \times \frac{P(H)}{P(\bar H)}$$

        From left to right, these are the posterior odds, the likelihood ratio and the prior odds. This is why the odds
        form never needs the total probability.""",
        pt=r"""Escreva o teorema para $H$ e para $\bar H$. Os dois têm o denominador $P(E)$, que se cancela na divisão:

        $$\frac{P(H \mid E)}{P(\bar H \mid E)} = \frac{P(E \mid H)}{P(E \mid \bar H)} \times \frac{P(H)}{P(\bar H)}$$

        Da esquerda para a direita, temos a chance a posteriori, a razão de verossimilhança e a chance a priori. É por
        isso que essa forma dispensa a probabilidade total.""",
    ),
)

Proof(
    "79.33",
    lesson="odds",
    type="challenge",
    title=Text(en="Why ratios multiply", pt="Por que as razões se multiplicam"),
    prompt=Text(
        en=r"""Positive results $E_1$ and $E_2$ have likelihood ratios $r_1$ and $r_2$. They are independent given $H$,
        and also given $\bar H$. Prove that together they multiply the prior odds by $r_1 r_2$.""",
        pt=r"""Os resultados positivos $E_1$ e $E_2$ têm razões de verossimilhança $r_1$ e $r_2$. Eles são independentes
        dado $H$ e também dado $\bar H$. Demonstre que, juntos, multiplicam a chance a priori por $r_1 r_2$.""",
    ),
    steps=[
        Text(
            en=r"""Start from the odds form: both results together multiply the odds by
            $R = \dfrac{P(E_1 \cap E_2 \mid H)}{P(E_1 \cap E_2 \mid \bar H)}$.""",
            pt=r"""Parta da forma de chances: os dois resultados, juntos, multiplicam a chance por
            $R = \dfrac{P(E_1 \cap E_2 \mid H)}{P(E_1 \cap E_2 \mid \bar H)}$.""",
        ),
        [
            Text(
                en=r"By independence given $H$, the numerator of $R$ is $P(E_1 \mid H)\,P(E_2 \mid H)$.",
                pt=r"Pela independência dado $H$, o numerador de $R$ é $P(E_1 \mid H)\,P(E_2 \mid H)$.",
            ),
            Text(
                en=r"""By independence given $\bar H$, the denominator of $R$ is
                $P(E_1 \mid \bar H)\,P(E_2 \mid \bar H)$.""",
                pt=r"""Pela independência dado $\bar H$, o denominador de $R$ é
                $P(E_1 \mid \bar H)\,P(E_2 \mid \bar H)$.""",
            ),
        ],
        Text(
            en="Pairing the factors test by test gives $R = r_1 r_2$.",
            pt="Agrupando os fatores teste a teste, obtemos $R = r_1 r_2$.",
        ),
    ],
    false_steps=[
        FalseStep(
            Text(
                en=r"The tests are independent, so $P(E_1 \cap E_2) = P(E_1)\,P(E_2)$.",
                pt=r"Os testes são independentes; logo, $P(E_1 \cap E_2) = P(E_1)\,P(E_2)$.",
            ),
            Text(
                en="""They are independent only within each group. Overall, one positive makes the disease likelier,
                and so makes a second positive likelier too.""",
                pt="""Eles só são independentes dentro de cada grupo. No geral, um positivo torna a doença mais provável
                e, com isso, também o segundo positivo.""",
            ),
        ),
    ],
    hints=[
        Text(
            en="Treat the two results as one piece of evidence, and then split its likelihood ratio.",
            pt="Trate os dois resultados como uma só evidência e depois fatore a razão de verossimilhança dela.",
        ),
    ],
    solution=Text(
        en=r"""The pair multiplies the odds by its own likelihood ratio. Each assumption splits one side of it:

        $$R = \frac{P(E_1 \mid H)\,P(E_2 \mid H)}{P(E_1 \mid \bar H)\,P(E_2 \mid \bar H)} = r_1 r_2$$

        Both assumptions are needed. Take two tests with sensitivity and specificity 90%, which are independent among
        the ill but always agree among the healthy. Then $R$ is 0.81/0.1 = 8.1, while $r_1 r_2$ is 81.""",
        pt=r"""O par multiplica a chance pela sua própria razão de verossimilhança. Uma suposição fatora o
        numerador, e a outra, o denominador:

        $$R = \frac{P(E_1 \mid H)\,P(E_2 \mid H)}{P(E_1 \mid \bar H)\,P(E_2 \mid \bar H)} = r_1 r_2$$

        As duas são necessárias. Tome dois testes com sensibilidade e especificidade de 90%, independentes entre os
        doentes, mas que sempre concordam entre os saudáveis. Então $R$ vale 0,81/0,1 = 8,1, enquanto $r_1 r_2$ vale
        81.""",
    ),
)
