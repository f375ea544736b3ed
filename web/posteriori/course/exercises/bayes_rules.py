"""The three rules behind the theorem, with bare events."""

from posteriori.exercises import Number, Slip, Text, slips, steps
from pycore import Pmf

Number(
    "79.1",
    lesson="bayes",
    title=Text(en="From joint to conditional", pt="Da conjunta à condicional"),
    given={"p_a": 0.3, "p_b": 0.5, "p_both": 0.15},
    vary={"p_a": steps(0.2, 0.7, 0.05), "p_b": [0.2, 0.25, 0.4, 0.5, 0.8], "p_both": steps(0.04, 0.3, 0.01)},
    where=lambda p_a, p_b, p_both: p_a + p_b - 1 < p_both < min(p_a, p_b),
    answer=lambda p_both, p_b: p_both / p_b,
    slips=[
        slips.conditional_reversed(
            lambda p_both, p_a: p_both / p_a,
            feedback=Text(
                en=r"That is $P(B \mid A)$. What you know to have happened is $B$, so $B$ is the new whole.",
                pt=r"Esse é o valor de $P(B \mid A)$. O que você sabe que ocorreu é $B$; logo, o novo todo é $B$.",
            ),
            see="bayes#conditional",
        ),
        Slip(
            lambda p_both: p_both,
            name=Text(en="Joint given for conditional", pt="Conjunta no lugar da condicional"),
            feedback=Text(
                en="That is the share of *all* cases in which both happen. You want a share of the cases in $B$.",
                pt="Essa é a fração de *todos* os casos em que os dois ocorrem. Você quer uma fração dos casos de $B$.",
            ),
        ),
        slips.data_ignored(lambda p_a: p_a),
    ],
    prompt=Text(
        en=r"""Two events have $P(A) = <<p_a>>$ and $P(B) = <<p_b>>$, and they happen together with probability
        $P(A \cap B) = <<p_both>>$. You learn that $B$ happened. What is $P(A \mid B)$?""",
        pt=r"""Dois eventos têm $P(A) = <<p_a>>$ e $P(B) = <<p_b>>$, e ocorrem juntos com probabilidade
        $P(A \cap B) = <<p_both>>$. Você fica sabendo que $B$ ocorreu. Quanto vale $P(A \mid B)$?""",
    ),
    hints=[
        Text(
            en="Only the cases inside $B$ are still possible. In what share of them does $A$ happen too?",
            pt="Só os casos dentro de $B$ continuam possíveis. Em que fração deles $A$ também ocorre?",
        ),
        r"$P(A \mid B) = P(A \cap B) / P(B)$",
    ],
    solution=Text(
        en=r"""Knowing $B$ shrinks the possibilities to $B$, so we measure the overlap against it:

        $$P(A \mid B) = \frac{<<p_both>>}{<<p_b>>} = <<answer>>$$

        Compare this with $P(A) = <<p_a>>$. The two are equal only when the events are independent.""",
        pt=r"""Saber que $B$ ocorreu reduz as possibilidades a $B$; por isso, comparamos a interseção com ele:

        $$P(A \mid B) = \frac{<<p_both>>}{<<p_b>>} = <<answer>>$$

        Compare com $P(A) = <<p_a>>$. Os dois valores só são iguais quando os eventos são independentes.""",
    ),
)

Number(
    "79.2",
    lesson="bayes",
    title=Text(en="The product rule", pt="A regra do produto"),
    given={"p_a_given_b": 0.6, "p_b": 0.5},
    vary={"p_a_given_b": steps(0.1, 0.9, 0.05), "p_b": steps(0.1, 0.9, 0.1)},
    answer=lambda p_a_given_b, p_b: p_a_given_b * p_b,
    slips=[
        Slip(
            lambda p_a_given_b: p_a_given_b,
            name=Text(en="Conditional given for joint", pt="Condicional no lugar da conjunta"),
            feedback=Text(
                en="That is the share of $B$ in which $A$ happens. The question is about a share of *all* cases.",
                pt="Essa é a fração de $B$ em que $A$ ocorre. A pergunta é sobre uma fração de *todos* os casos.",
            ),
        ),
        Slip(
            lambda p_a_given_b, p_b: p_a_given_b / p_b,
            name=Text(en="Divided instead of multiplying", pt="Dividiu em vez de multiplicar"),
            feedback=Text(
                en="You divided by $P(B)$. Both events together cannot be likelier than $B$ alone: multiply.",
                pt="Você dividiu por $P(B)$. Os dois juntos não podem ser mais prováveis que $B$ sozinho: multiplique.",
            ),
        ),
    ],
    prompt=Text(
        en=r"""$B$ happens with probability $<<p_b>>$, and $P(A \mid B) = <<p_a_given_b>>$.
        How likely is it that both happen, $P(A \cap B)$?""",
        pt=r"""O evento $B$ tem probabilidade $<<p_b>>$, e $P(A \mid B) = <<p_a_given_b>>$.
        Qual é a probabilidade de os dois ocorrerem, $P(A \cap B)$?""",
    ),
    hints=[
        Text(
            en="Picture 1,000 cases. How many are in $B$? How many of those are also in $A$?",
            pt="Imagine 1.000 casos. Quantos estão em $B$? Desses, quantos também estão em $A$?",
        ),
    ],
    solution=Text(
        en=r"""First $B$ must happen, and then $A$ within it. A share of a share is a product:

        $$P(A \cap B) = <<p_b>> \times <<p_a_given_b>> = <<answer>>$$""",
        pt=r"""Primeiro é preciso que $B$ ocorra e, dentro dele, $A$. Fração de fração é produto:

        $$P(A \cap B) = <<p_b>> \times <<p_a_given_b>> = <<answer>>$$""",
    ),
)

TWO_ROUTES = {
    "lesson": "bayes",
    "given": {"p_a": 0.1, "p_b_given_a": 0.8, "p_b_given_not_a": 0.2},
    "vary": {
        "p_a": steps(0.05, 0.4, 0.05),
        "p_b_given_a": steps(0.6, 0.95, 0.05),
        "p_b_given_not_a": steps(0.05, 0.35, 0.05),
    },
    "derived": {
        "with_a": lambda p_a, p_b_given_a: p_a * p_b_given_a,
        "without_a": lambda p_a, p_b_given_not_a: (1 - p_a) * p_b_given_not_a,
        "after": lambda p_a, p_b_given_a, p_b_given_not_a: Pmf({"A": p_a, "not A": 1 - p_a}).update(
            [p_b_given_a, p_b_given_not_a]
        ),
    },
}

Number(
    "79.3",
    **TWO_ROUTES,
    title=Text(en="Total probability", pt="Probabilidade total"),
    answer=lambda after: after.total_probability,
    slips=[
        Slip(
            lambda with_a: with_a,
            name=Text(en="One route forgotten", pt="Um caminho esquecido"),
            feedback=Text(
                en="That counts $B$ only when $A$ happens. $B$ can also happen without $A$.",
                pt="Essa conta só inclui $B$ quando $A$ ocorre. $B$ também pode ocorrer sem $A$.",
            ),
        ),
        Slip(
            lambda p_b_given_a, p_b_given_not_a: p_b_given_a + p_b_given_not_a,
            name=Text(en="Conditionals added without weights", pt="Condicionais somadas sem pesos"),
            feedback=Text(
                en="These are shares of different groups, so they cannot simply be added. Weigh each by its group.",
                pt="São frações de grupos diferentes, e não basta somá-las. Pondere cada uma pelo tamanho do grupo.",
            ),
        ),
        Slip(
            lambda p_b_given_a, p_b_given_not_a: (p_b_given_a + p_b_given_not_a) / 2,
            name=Text(en="Unweighted average", pt="Média sem pesos"),
            feedback=Text(
                en="A plain average treats the two groups as the same size. Multiply each share by its group's size.",
                pt="A média simples trata os dois grupos como iguais. Multiplique cada fração pelo tamanho do grupo.",
            ),
        ),
    ],
    prompt=Text(
        en=r"""$P(A) = <<p_a>>$. When $A$ happens, $B$ has probability $<<p_b_given_a>>$; when it does not,
        $B$ has probability $<<p_b_given_not_a>>$. What is $P(B)$ overall?""",
        pt=r"""Sabe-se que $P(A) = <<p_a>>$. Quando $A$ ocorre, $B$ tem probabilidade $<<p_b_given_a>>$; quando não
        ocorre, $<<p_b_given_not_a>>$. No total, quanto vale $P(B)$?""",
    ),
    hints=[
        Text(
            en="There are two routes to $B$: with $A$ and without it. Find the probability of each.",
            pt="Há dois caminhos até $B$: com $A$ e sem $A$. Calcule a probabilidade de cada um.",
        ),
        r"$P(B) = P(B \mid A)\,P(A) + P(B \mid \bar A)\,P(\bar A)$",
    ],
    solution=Text(
        en=r"""- With $A$: $<<p_a>> \times <<p_b_given_a>> = <<with_a>>$.
        - Without $A$: $<<1 - p_a>> \times <<p_b_given_not_a>> = <<without_a>>$.

        The routes never overlap, so they add: $P(B) = <<answer>>$.""",
        pt=r"""- Com $A$: $<<p_a>> \times <<p_b_given_a>> = <<with_a>>$.
        - Sem $A$: $<<1 - p_a>> \times <<p_b_given_not_a>> = <<without_a>>$.

        Nenhum caso está nos dois caminhos, então basta somar: $P(B) = <<answer>>$.""",
    ),
)

Number(
    "79.4",
    **TWO_ROUTES,
    title=Text(en="Turning a conditional round", pt="Invertendo a condicional"),
    answer=lambda after: after["A"],
    slips=[
        slips.conditional_reversed(lambda p_b_given_a: p_b_given_a),
        slips.prior_ignored(lambda p_b_given_a, p_b_given_not_a: p_b_given_a / (p_b_given_a + p_b_given_not_a)),
        slips.not_normalised(lambda with_a: with_a, see="bayes#theorem"),
        Slip(
            lambda with_a, without_a: with_a / without_a,
            name=Text(en="Divided by the rest, not by the whole", pt="Divisão pelo resto, e não pelo todo"),
            feedback=Text(
                en="You divided the route with $A$ by the route without it. Divide it by the sum of both.",
                pt="Você dividiu o caminho com $A$ pelo caminho sem $A$. Divida-o pela soma dos dois.",
            ),
            see="bayes#theorem",
        ),
        slips.data_ignored(lambda p_a: p_a, see="bayes#theorem"),
    ],
    prompt=Text(
        en=r"""Take $P(A) = <<p_a>>$, $P(B \mid A) = <<p_b_given_a>>$ and $P(B \mid \bar A) = <<p_b_given_not_a>>$.
        Now $B$ is observed. What is $P(A \mid B)$?""",
        pt=r"""Considere $P(A) = <<p_a>>$, $P(B \mid A) = <<p_b_given_a>>$ e $P(B \mid \bar A) = <<p_b_given_not_a>>$.
        Observou-se $B$. Quanto vale $P(A \mid B)$?""",
    ),
    hints=[
        Text(
            en="Start with $P(B)$, by adding the route with $A$ and the route without it.",
            pt="Comece por $P(B)$, somando o caminho com $A$ e o caminho sem $A$.",
        ),
        Text(
            en="$P(B) = <<after.total_probability>>$. How much of that comes through $A$?",
            pt="$P(B) = <<after.total_probability>>$. Que parte disso passa por $A$?",
        ),
    ],
    solution=Text(
        en=r"""$B$ happens with $A$ with probability $<<p_a>> \times <<p_b_given_a>> = <<with_a>>$, and without it with
        probability $<<1 - p_a>> \times <<p_b_given_not_a>> = <<without_a>>$. The first route's share is

        $$\frac{<<with_a>>}{<<with_a>> + <<without_a>>} \approx <<answer>>$$""",
        pt=r"""$B$ ocorre com $A$ com probabilidade $<<p_a>> \times <<p_b_given_a>> = <<with_a>>$, e sem $A$ com
        probabilidade $<<1 - p_a>> \times <<p_b_given_not_a>> = <<without_a>>$. A parte do primeiro caminho é

        $$\frac{<<with_a>>}{<<with_a>> + <<without_a>>} \approx <<answer>>$$""",
    ),
)
