from posteriori.exercises import Text, Written
from pycore import Beta, binomial_likelihood

Written(
    "79.30",
    lesson="priors",
    title=Text(en="Can we do without a prior?", pt="Dá para ficar sem priori?"),
    prompt=Text(
        en="""A colleague says: "To stay objective I use no prior. I take the hypothesis that fits the data best to be
        the most probable one." What is your colleague assuming without saying so, and when does it mislead?""",
        pt="""Um colega diz: "Para ser objetivo, não uso priori. Considero mais provável a hipótese que melhor explica
        os dados". O que ele está supondo sem dizer, e quando isso leva a engano?""",
    ),
    hints=[
        Text(
            en="The posterior is proportional to prior × likelihood. Which prior leaves the likelihood's order alone?",
            pt="O resultado vem do produto priori × verossimilhança. Que priori nunca muda a ordem das hipóteses?",
        ),
    ],
    points=[
        Text(
            en="Using the likelihood alone assumes that all the hypotheses were equally probable.",
            pt="Usar só a verossimilhança é supor que todas as hipóteses eram igualmente prováveis.",
        ),
        Text(
            en="That misleads when some are known to be rare, and the data are few.",
            pt="Isso engana quando se sabe que algumas são raras e os dados são poucos.",
        ),
        Text(
            en="A stated prior can be examined and varied; a hidden one cannot.",
            pt="Uma priori declarada pode ser discutida e variada; uma escondida, não.",
        ),
    ],
    solution=Text(
        en="""Reading likelihoods as probabilities *is* using a prior: the one that gives each hypothesis the same
        weight. For a rare disease that means supposing half the population to be ill, and most positives are then
        misread.

        Nor is a flat prior neutral. It depends on how the hypotheses are listed: flat over a proportion is not flat
        over its odds. The more objective course is to state the prior, and to show how far the conclusion moves under
        other reasonable ones.""",
        pt="""Ler verossimilhanças como probabilidades *já é* usar uma priori: a que dá o mesmo peso a cada hipótese.
        Para uma doença rara, isso equivale a supor que metade da população está doente, e a maioria dos positivos
        acaba mal interpretada.

        A distribuição uniforme tampouco é neutra, pois depende de como se listam as hipóteses: ser uniforme na
        proporção não é ser uniforme na chance. Mais objetivo é declarar a distribuição a priori e mostrar o quanto a
        conclusão muda com outras escolhas razoáveis.""",
    ),
)

Written(
    "79.32",
    lesson="priors",
    title=Text(en="A loose prior and a firm one", pt="Uma priori vaga e uma firme"),
    derived={
        "loose": lambda: Beta(1, 1),
        "firm": lambda: Beta(10, 10),
        "loose_after": lambda loose: loose.update(binomial_likelihood(k=7, n=10)),
        "firm_after": lambda firm: firm.update(binomial_likelihood(k=7, n=10)),
    },
    prompt=Text(
        en="""Two people study the same coin's probability of heads, $p$. Ana's prior is flat from 0 to 1. Bruno's has
        the shape $p^9(1-p)^9$: it peaks at 0.5, and is very low below 0.25 and above 0.75. Both then see 7 heads in 10
        tosses. What does each prior say about the coin? Whose estimate moves further, and why?""",
        pt="""Duas pessoas estudam a probabilidade de cara, $p$, da mesma moeda. A distribuição a priori de Ana é
        uniforme de 0 a 1. A de Bruno tem a forma $p^9(1-p)^9$: o pico fica em 0,5, e a curva é quase nula fora da
        faixa de 0,25 a 0,75. Os dois veem 7 caras em 10 lançamentos. O que cada priori diz sobre a moeda? A estimativa
        de quem muda mais, e por quê?""",
    ),
    hints=[
        Text(
            en="Both priors have mean 0.5. How much weight does each give to a value such as 0.8?",
            pt="As duas têm média 0,5. Quanto peso cada uma dá a um valor como 0,8?",
        ),
    ],
    points=[
        Text(
            en="The priors have the same centre, but Bruno's is much narrower.",
            pt="As duas têm o mesmo centro, mas a de Bruno é bem mais estreita.",
        ),
        Text(
            en="Ana's estimate moves further, because her prior does not hold down values far from 0.5.",
            pt="A estimativa de Ana muda mais, porque ela não tira peso dos valores distantes de 0,5.",
        ),
        Text(en="With many tosses they come to agree.", pt="Com muitos lançamentos, os dois acabam concordando."),
    ],
    solution=Text(
        en="""Both expect 0.5, but Ana allows any bias (standard deviation <<loose.sd():2>>), while Bruno is fairly sure
        that the coin is about fair (<<firm.sd():2>>).

        The likelihood peaks at 0.7. Ana's flat prior leaves it as it is, and on a grid her mean comes to
        <<loose_after.mean():3>>. Bruno's prior shrinks the high values, so his mean reaches only
        <<firm_after.mean():3>>. After hundreds of tosses the gap all but closes.""",
        pt="""Os dois esperam 0,5, mas Ana admite qualquer viés (desvio padrão de <<loose.sd():2>>), enquanto Bruno está
        bem convencido de que a moeda é quase honesta (<<firm.sd():2>>).

        A verossimilhança tem pico em 0,7. A curva plana de Ana a deixa como está, e numa grade a média dela dá
        <<loose_after.mean():3>>. A curva de Bruno reduz os valores altos, e a média dele só chega a
        <<firm_after.mean():3>>. Com centenas de lançamentos, a diferença quase some.""",
    ),
)
