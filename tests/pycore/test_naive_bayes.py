import json
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pycore.inference.naive_bayes.counting import BernoulliNB, CategoricalNB, MultinomialNB
from pycore.inference.naive_bayes.evaluation import confusion_matrix, train_test_split
from pycore.inference.naive_bayes.gaussian import GaussianNB
from pycore.inference.naive_bayes.text import TextClassifier
from pycore.language import set_language
from pycore.tables.table import Table

# The China example's figures are those of quanteda.textmodels (77a137a, tests/testthat/test-textmodel_nb.R).
# Columns: Chinese, Beijing, Shanghai, Macao, Tokyo, Japan.
COUNTS = [[2, 1, 0, 0, 0, 0], [2, 0, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0], [1, 0, 0, 0, 1, 1]]
TEXTS = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"]
COUNTRY = ["China", "China", "China", "other"]
DAYS = {"sky": ["sun", "sun", "rain", "rain", "sun"], "wind": [1, 2, 2, 1, None]}
PLANS = ["beach", "beach", "home", "home", "home"]


def test_published_multinomial_example():
    model = MultinomialNB().fit(COUNTS, COUNTRY)
    assert_allclose(np.exp(model.feature_log_prob_[:, [0, 4]]), [[3 / 7, 1 / 14], [2 / 9, 2 / 9]])
    assert_allclose(model.predict_joint_log_proba(COUNTS[:1]), [[-3.93, -6.59]], atol=0.005)
    assert_allclose(model.predict_proba(COUNTS[:1]), [[0.935, 0.065]], atol=0.0005)
    assert_allclose(TextClassifier().fit(TEXTS, COUNTRY).predict_proba(TEXTS), model.predict_proba(COUNTS))


def test_published_bernoulli_example():
    joint = np.exp(BernoulliNB().fit(COUNTS, COUNTRY).predict_joint_log_proba([[3, 0, 0, 0, 1, 1]]))
    assert_allclose(joint, [[0.005184, 0.02194787]], atol=5e-9)


@pytest.mark.parametrize("ddof", [0, 1])
def test_gaussian_by_hand_with_a_missing_value(ddof):
    model = GaussianNB([1, 1], ddof=ddof, var_smoothing=0).fit([0, 2, None, 4, 6], list("aaabb"))
    odds = math.exp((3**2 - 1**2) / (2 * (1 + ddof)))
    assert_allclose(model.predict_proba([2, None])[:, 0], [odds / (1 + odds), 0.5])


@pytest.mark.parametrize("wind", [None, float("nan"), "hurricane"])
def test_unseen_and_missing_values_are_left_out_and_named(wind):
    why = CategoricalNB().fit(DAYS, PLANS).explain(["sun", wind])
    assert why.probabilities["beach"] == pytest.approx((2 / 5 * 3 / 4) / (2 / 5 * 3 / 4 + 3 / 5 * 2 / 5))
    assert why.ignored == ["wind"]
    assert ("never seen in training: wind = 'hurricane'" if wind == "hurricane" else "missing: wind") in repr(why)


def test_every_form_of_x_gives_the_same_answer():
    rows, records = list(zip(*DAYS.values(), strict=True)), Table(DAYS).rows()
    forms = [DAYS, Table(DAYS), rows, np.array(rows, dtype=object), records]
    expected = CategoricalNB().fit(rows, PLANS).predict_proba(rows)
    for learnt in forms:
        for asked in forms:
            assert_allclose(CategoricalNB().fit(learnt, PLANS).predict_proba(asked), expected)
    shuffled = Table({"plan": PLANS, "wind": DAYS["wind"], "sky": DAYS["sky"]})
    assert_allclose(CategoricalNB().fit(DAYS, PLANS).predict_proba(shuffled), expected)


def test_a_hundred_thousand_words():
    model = TextClassifier().fit(["aa aa bb", "aa bb bb"], ["a", "b"])
    assert_allclose(model.predict_proba(["aa bb " * 50_000 + "aa"]), [[0.6, 0.4]], rtol=1e-10)
    assert model.explain("aa " * 100_000).weights["aa"] == pytest.approx(100_000 * math.log10(1.5))


def test_counts_do_not_wrap_at_32_bits():
    model = MultinomialNB().fit(np.array([[2**30, 1]] * 4 + [[1, 1]], dtype=np.int32), list("aaaab"))
    assert model.feature_count_[0, 0] == 2**32


def test_accents_case_punctuation_and_empty_texts():
    texts, labels = ["PRÊMIO,grátis!!", "guarda-chuva\né", None], ["spam", "ham", "ham"]
    model = TextClassifier().fit(texts, labels)
    assert list(model.vocabulary_) == ["chuva", "grátis", "guarda", "prêmio"]
    assert_allclose(model.predict_proba(["pre\u0302mio", "premio", ""])[:, 1], [1 / 2, 1 / 3, 1 / 3])
    assert TextClassifier(strip_accents=True).fit(texts, labels).predict(["premio gratis"]).tolist() == ["spam"]
    assert model.predict([]).tolist() == []


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("kind", [MultinomialNB, BernoulliNB, CategoricalNB, GaussianNB])
def test_weights_add_up_to_the_posterior_odds(kind, language):
    set_language(language)
    X = np.arange(240).reshape(12, 20) ** 2 % 7
    model = kind(class_prior={"a": 1, "b": 2, "c": 3}).fit(X, list("abc") * 4)
    why = model.explain(X[0])
    second, best = np.sort(model.predict_log_proba(X[:1])[0])[-2:]
    assert why.prior_weight + sum(why.weights.values()) == pytest.approx((best - second) / math.log(10))
    assert why.prediction == model.predict(X[:1])[0]
    assert [output["kind"] for output in json.loads(json.dumps(why._outputs_(), allow_nan=False))] == ["table", "chart"]


def test_without_smoothing_one_word_rules_a_class_out():
    model = MultinomialNB(alpha=0).fit(COUNTS, COUNTRY)
    assert model.predict_proba([[1, 1, 0, 0, 0, 0]]).tolist() == [[1, 0]]
    assert "x[1] ∞" in repr(model.explain([1, 1, 0, 0, 0, 0]).plot())
    with pytest.raises(ValueError, match="alpha=1"):
        model.predict([[0, 1, 0, 0, 1, 0]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: MultinomialNB().predict(COUNTS), "fit"),
        (lambda: MultinomialNB(alpha=-1), "alpha.*-1"),
        (lambda: MultinomialNB().fit(COUNTS, COUNTRY[1:]), "4 cases.*3 labels"),
        (lambda: MultinomialNB().fit(COUNTS, ["a", None, "b", "b"]), r"y\[1\] is missing"),
        (lambda: MultinomialNB().fit(COUNTS, ["a"] * 4), "two classes"),
        (lambda: MultinomialNB().fit([[1], [-2]], [0, 1]), "-2 in row 1"),
        (lambda: MultinomialNB().fit([[1, 2], [1]], [0, 1]), "Row 1"),
        (lambda: MultinomialNB().fit(TEXTS, COUNTRY), "TextClassifier"),
        (lambda: MultinomialNB(class_prior={"china": 1, "other": 1}).fit(COUNTS, COUNTRY), "'china'"),
        (lambda: MultinomialNB().fit(COUNTS, COUNTRY).predict(COUNTS[0]), "brackets"),
        (lambda: MultinomialNB().fit(COUNTS, COUNTRY).predict([[1]]), "6 features"),
        (lambda: MultinomialNB().fit(COUNTS, COUNTRY).explain(COUNTS), "one case"),
        (lambda: GaussianNB().fit([1, 1], [0, 1]), "never varies"),
        (lambda: GaussianNB().fit([1, 2, None], [0, 0, 1]), "class 1 has too few"),
        (lambda: GaussianNB().fit([1, math.inf], [0, 1]), "inf"),
        (lambda: CategoricalNB().fit(DAYS, PLANS).explain({"skye": "sun"}), "'skye'"),
        (lambda: TextClassifier().fit(TEXTS, COUNTRY).predict("Tokyo"), r"\['Tokyo'\]"),
        (lambda: train_test_split(TEXTS, test_size=25), "test_size=25"),
        (lambda: train_test_split(TEXTS, PLANS), r"\[4, 5\]"),
        (lambda: confusion_matrix([0, 1], ["0", "1"]), "never match"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_split_keeps_rows_together_and_repeats_with_its_seed():
    numbers, labels = list(range(100)), np.array(["rare"] * 10 + ["common"] * 90)
    train, test, _, table, _, tested = train_test_split(
        numbers, Table({"n": numbers}), labels, test_size=0.3, seed=5, stratify=labels
    )
    assert sorted(train + test) == numbers
    assert table["n"].tolist() == test
    assert (len(test), (tested == "rare").sum()) == (30, 3)
    assert train_test_split(numbers, seed=5) == train_test_split(numbers, seed=5) != train_test_split(numbers, seed=6)


def test_confusion_matrix_has_true_classes_in_rows():
    matrix = confusion_matrix(list("aaabb"), list("aabcb"))
    assert matrix.counts.tolist() == [[2, 1, 0], [0, 1, 1], [0, 0, 0]]
    assert (matrix.accuracy, matrix.recall, matrix.precision["b"]) == (0.6, {"a": 2 / 3, "b": 0.5}, 0.5)


@pytest.mark.parametrize(
    ("value", "message"), [("Sim", "learnt 'sim'"), ("nao ", "learnt 'não'"), ("talvez", "knows none")]
)
def test_an_answer_spelt_another_way_does_not_get_the_priors_class(value, message):
    model = CategoricalNB().fit(["sim", "não", "não"], ["a", "b", "b"])
    with pytest.raises(ValueError, match=message):
        model.predict([value])
    assert model.predict(["sim", "talvez", None]).tolist() == ["a", "b", "b"]


def test_labels_that_differ_by_case_on_purpose_stay_apart():
    assert CategoricalNB().fit(["AA", "Aa", "Aa"], [0, 1, 1]).predict(["AA", "aa"]).tolist() == [0, 1]
    with pytest.raises(ValueError, match=r"'Ham'.*'ham'"):
        confusion_matrix(["Spam", "Ham"], ["spam", "ham"])


def test_masked_values_are_missing_and_endless_input_is_refused():
    X = np.ma.array([[1], [3], [999], [10], [12]], mask=[0, 0, 1, 0, 0])
    assert GaussianNB().fit(X, [0, 0, 0, 1, 1]).theta_.tolist() == [[2], [11]]
    with pytest.raises(ValueError, match="10_000_000"):
        train_test_split(range(10**10))
