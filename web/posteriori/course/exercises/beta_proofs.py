from posteriori.exercises import FalseStep, Proof, Text

Proof(
    "79.34",
    lesson="beta",
    type="challenge",
    title=Text(en="Why a Beta stays a Beta", pt="Por que a Beta continua Beta"),
    prompt=Text(
        en=r"""The prior for $\theta$ is $\text{Beta}(\alpha, \beta)$. Given $\theta$, $n$ trials are independent, and
        $k$ of them succeed. Prove that the posterior is $\text{Beta}(\alpha + k,\, \beta + n - k)$.""",
        pt=r"""A distribuição a priori de $\theta$ é $\text{Beta}(\alpha, \beta)$. Dado $\theta$, as $n$ tentativas são
        independentes, e $k$ delas são sucessos. Demonstre que a distribuição a posteriori é
        $\text{Beta}(\alpha + k,\, \beta + n - k)$.""",
    ),
    steps=[
        [
            Text(
                en=r"The prior density is proportional to $\theta^{\alpha-1}(1-\theta)^{\beta-1}$.",
                pt=r"A densidade a priori é proporcional a $\theta^{\alpha-1}(1-\theta)^{\beta-1}$.",
            ),
            Text(
                en=r"The likelihood is proportional to $\theta^k (1-\theta)^{n-k}$.",
                pt=r"A verossimilhança é proporcional a $\theta^k (1-\theta)^{n-k}$.",
            ),
        ],
        Text(
            en=r"The posterior is proportional to their product, $\theta^{\alpha+k-1}(1-\theta)^{\beta+n-k-1}$.",
            pt=r"A posteriori é proporcional ao produto das duas, $\theta^{\alpha+k-1}(1-\theta)^{\beta+n-k-1}$.",
        ),
        Text(
            en=r"Only one density has that shape and area 1: $\text{Beta}(\alpha + k,\, \beta + n - k)$.",
            pt=r"Só uma densidade tem essa forma e área 1: a $\text{Beta}(\alpha + k,\, \beta + n - k)$.",
        ),
    ],
    false_steps=[
        FalseStep(
            Text(
                en=r"The likelihood is a density in $\theta$, so its area is already 1.",
                pt=r"A verossimilhança é uma densidade em $\theta$; logo, sua área já é 1.",
            ),
            Text(
                en=r"A likelihood adds up to 1 over the possible *data*. Over $\theta$, its area need not be 1.",
                pt=r"A verossimilhança soma 1 sobre os *dados* possíveis. Em $\theta$, sua área não precisa ser 1.",
            ),
        ),
    ],
    hints=[
        Text(
            en=r"Drop every factor that has no $\theta$ in it, and see what shape is left.",
            pt=r"Descarte todo fator que não dependa de $\theta$ e veja que forma sobra.",
        ),
    ],
    solution=Text(
        en=r"""Each success contributes a factor $\theta$ to the likelihood, and each failure a factor $1-\theta$.
        Multiply by the prior $\theta^{\alpha-1}(1-\theta)^{\beta-1}$, adding exponents:

        $$p(\theta \mid \text{data}) \propto \theta^{\alpha+k-1}(1-\theta)^{\beta+n-k-1}$$

        That is the shape of $\text{Beta}(\alpha + k,\, \beta + n - k)$. Two curves of the same shape differ only in
        scale, and both of these have area 1, so they are the same curve.""",
        pt=r"""Cada sucesso entra na verossimilhança com um fator $\theta$, e cada fracasso, com um fator $1-\theta$.
        Multiplique pela priori $\theta^{\alpha-1}(1-\theta)^{\beta-1}$, somando os expoentes:

        $$p(\theta \mid \text{dados}) \propto \theta^{\alpha+k-1}(1-\theta)^{\beta+n-k-1}$$

        Essa é a forma da $\text{Beta}(\alpha + k,\, \beta + n - k)$. Duas curvas de mesma forma só diferem na escala;
        como as duas têm área 1, são a mesma curva.""",
    ),
)

Proof(
    "79.40",
    lesson="beta",
    type="challenge",
    title=Text(en="The data have the last word", pt="Os dados têm a última palavra"),
    prompt=Text(
        en=r"""Fix a $\text{Beta}(\alpha, \beta)$ prior, and let $m$ be the posterior mean after $k$ successes in $n$
        trials. Prove that the gap between $m$ and $k/n$, the likelihood's peak, tends to 0 as $n$ grows.

        Then, before you open the solution: a frequentist would report $k/n$. What does your proof say about the two
        schools, when the sample is large?""",
        pt=r"""Fixe uma priori $\text{Beta}(\alpha, \beta)$ e chame de $m$ a média a posteriori após $k$ sucessos em $n$
        tentativas. Demonstre que a diferença entre $m$ e $k/n$, o pico da verossimilhança, tende a 0 quando
        $n$ cresce.

        Depois, antes de abrir a solução, pense: um frequentista informaria $k/n$. O que a sua demonstração diz sobre as
        duas escolas, quando a amostra é grande?""",
    ),
    steps=[
        Text(
            en=r"The posterior mean is $m = (\alpha + k)/(\alpha + \beta + n)$.",
            pt=r"A média a posteriori é $m = (\alpha + k)/(\alpha + \beta + n)$.",
        ),
        Text(
            en=r"Subtracting $k/n$ leaves $\dfrac{\alpha - (\alpha + \beta)\,k/n}{\alpha + \beta + n}$.",
            pt=r"Subtraindo $k/n$, sobra $\dfrac{\alpha - (\alpha + \beta)\,k/n}{\alpha + \beta + n}$.",
        ),
        Text(
            en=r"As $0 \le k/n \le 1$, that numerator stays between $-\beta$ and $\alpha$.",
            pt=r"Como $0 \le k/n \le 1$, esse numerador fica entre $-\beta$ e $\alpha$.",
        ),
        Text(
            en="A bounded numerator over a denominator that grows without limit tends to 0.",
            pt="Um numerador limitado sobre um denominador que cresce sem limite tende a 0.",
        ),
    ],
    false_steps=[
        FalseStep(
            Text(
                en="As $n$ grows, $k$ stays fixed, so $k/n$ tends to 0.",
                pt="Quando $n$ cresce, $k$ fica fixo; logo, $k/n$ tende a 0.",
            ),
            Text(
                en="More trials bring more successes: $k$ changes with $n$. Only the prior is fixed.",
                pt="Mais tentativas trazem mais sucessos: $k$ muda com $n$. Só $\\alpha$ e $\\beta$ ficam fixos.",
            ),
        ),
    ],
    hints=[
        Text(
            en="$k/n$ itself moves with $n$, so work with the difference $m - k/n$.",
            pt="O próprio $k/n$ muda com $n$; por isso, trabalhe com a diferença $m - k/n$.",
        ),
    ],
    solution=Text(
        en=r"""Over the common denominator $\alpha + \beta + n$,

        $$m - \frac{k}{n} = \frac{\alpha - (\alpha + \beta)\,k/n}{\alpha + \beta + n}.$$

        The numerator runs from $\alpha$, when $k = 0$, to $-\beta$, when $k = n$. So whatever the data, the gap is at
        most $\max(\alpha, \beta)/(\alpha + \beta + n)$, which tends to 0.

        Frequentist statistics reports $k/n$, as the *maximum-likelihood estimate*. In large samples, then, the two
        schools nearly agree on the number, though they read it differently.

        This relies on a Beta prior ruling out no part of the range: a prior of zero stays zero.""",
        pt=r"""Com o denominador comum $\alpha + \beta + n$,

        $$m - \frac{k}{n} = \frac{\alpha - (\alpha + \beta)\,k/n}{\alpha + \beta + n}.$$

        O numerador vai de $\alpha$, quando $k = 0$, a $-\beta$, quando $k = n$. Assim, quaisquer que sejam os dados, a
        diferença é no máximo $\max(\alpha, \beta)/(\alpha + \beta + n)$, que tende a 0.

        A estatística frequentista usa $k/n$, a *estimativa de máxima verossimilhança*. Em amostras grandes, portanto,
        as duas escolas chegam quase ao mesmo número, embora o interpretem de modos diferentes.

        Isso só vale porque a Beta não exclui nenhum trecho do intervalo: um valor que começa com peso zero termina
        com peso zero.""",
    ),
)
