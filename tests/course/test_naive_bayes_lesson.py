"""The figures in the prose of `naive-bayes`, recomputed with scikit-learn."""

import csv
from math import log10

import numpy as np
import pytest
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from posteriori.builder.course.folder import BUILT_IN, load_course
from pycore import read_table, train_test_split
from tests.course.every_figure import assert_every_figure
from tests.course.quoting import percent, places


def two_word_figures():
    prior, prize, click = 1 / 4, 30 / 2, 40 / 5
    one, both, echoed = prior * prize, prior * prize * click, prior * click**4
    return [
        *places(0, both, echoed),
        *percent(0, one / (1 + one)),
        *percent(1, both / (1 + both), echoed / (1 + echoed)),
        *places(2, *map(log10, (prior, prize, click, both)), 0.60 / 0.95, 0.3 * 0.4),
    ]


@pytest.fixture(scope="module")
def penguin_scores(tmp_path_factory):
    """Right answers on the hidden birds, with two measurements and with three."""
    path = tmp_path_factory.mktemp("birds") / "penguins.csv"
    path.write_bytes(next(file.content for file in load_course(BUILT_IN).data if file.name == path.name))
    names = ["bill_length_mm", "flipper_length_mm", "bill_depth_mm"]
    parts = train_test_split(read_table(path).dropna(names), seed=1)
    seen, unseen = (np.column_stack([part[name] for name in names]) for part in parts)
    models = {count: GaussianNB().fit(seen[:, :count], parts[0]["species"]) for count in (2, 3)}
    return [len(unseen), *(sum(it.predict(unseen[:, :count]) == parts[1]["species"]) for count, it in models.items())]


@pytest.mark.parametrize(
    ("language", "name", "words", "message", "right"),
    [
        ("en", "messages.tsv", ["free", "tomorrow", "claim"], "Claim your prize tomorrow", 42),
        ("pt-BR", "mensagens.tsv", ["grátis", "amanhã", "resgate"], "Resgate seu prêmio amanhã", 43),
    ],
)
def test_every_figure_is_right_and_none_goes_unchecked(penguin_scores, language, name, words, message, right):
    lines = (BUILT_IN / "data" / name).read_text(encoding="utf-8").splitlines()
    labels, texts = zip(*csv.reader(lines[2:], delimiter="\t"), strict=True)
    counter = CountVectorizer()
    counts = counter.fit_transform(texts)
    model = MultinomialNB().fit(counts, labels)
    genuine, spam = model.feature_count_.astype(int)
    free, tomorrow, claim = (counter.vocabulary_[word] for word in words)
    assert (len(set(texts)), labels.count("spam"), spam[tomorrow], genuine[claim]) == (150, 50, 0, 0)
    smothered = MultinomialNB(alpha=1000).fit(counts, labels).predict_proba(counter.transform([message]))
    assert smothered[0, 1] == pytest.approx(1 / 3, abs=0.01)

    size, ratio = len(spam), np.exp(model.feature_log_prob_[1] - model.feature_log_prob_[0])[tomorrow]
    figures = [
        *(spam.sum(), genuine.sum(), size, spam[free]),
        f"{'about' if language == 'en' else 'cerca de'} {spam[free] / spam.sum() / genuine[free] * genuine.sum():.0f}",
        *(f"1/{spam.sum() + size}", f"{genuine[tomorrow] + 1}/{genuine.sum() + size}"),
        *(f"{ratio:.3f}", f"{log10(ratio):.2f}", f"{1 / ratio:.0f} {'to' if language == 'en' else 'para'} 1"),
        f"{100 * model.predict_proba(counter.transform([message]))[0, 1]:.3g}%",
        *(right, f"Beta({1 + right}, {51 - right})"),
        *percent(0, right / 50, round(50 * labels.count(model.classes_[0]) / len(labels)) / 50),
        *percent(0, *stats.beta.interval(0.9, 1 + right, 51 - right)),
    ]
    given = "0.001 0.30 0.40 0.60 0.95"
    assert_every_figure("naive-bayes", language, [*two_word_figures(), *figures, *penguin_scores], given)
