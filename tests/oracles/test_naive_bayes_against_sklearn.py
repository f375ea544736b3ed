import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import naive_bayes
from sklearn.feature_extraction.text import CountVectorizer

from pycore.inference.naive_bayes.counting import BernoulliNB, CategoricalNB, MultinomialNB
from pycore.inference.naive_bayes.evaluation import train_test_split
from pycore.inference.naive_bayes.gaussian import GaussianNB
from pycore.inference.naive_bayes.text import TextClassifier


def assert_same(ours, theirs, our_cases, their_cases):
    assert ours.classes_.tolist() == theirs.classes_.tolist()
    assert ours.predict(our_cases).tolist() == theirs.predict(their_cases).tolist()
    for method in "predict_proba", "predict_joint_log_proba":
        assert_allclose(getattr(ours, method)(our_cases), getattr(theirs, method)(their_cases), rtol=1e-10)


@pytest.mark.parametrize("prior", [None, [0.2, 0.5, 0.3]])
@pytest.mark.parametrize("kind", [MultinomialNB, BernoulliNB, CategoricalNB, GaussianNB])
def test_features(kind, prior):
    random = np.random.default_rng(1)
    y = random.choice(["b", "c", "a"], 400)
    if kind is GaussianNB:
        X = random.normal(1000 + (y == "a")[:, None], np.geomspace(0.1, 100, 12))
        ours, theirs = kind(prior), naive_bayes.GaussianNB(priors=prior)
    else:
        X = random.binomial(3, 0.3 + 0.2 * (y == "a")[:, None], (400, 12))
        ours, theirs = kind(0.5, prior), getattr(naive_bayes, kind.__name__)(alpha=0.5, class_prior=prior)
    assert_same(ours.fit(X[:300], y[:300]), theirs.fit(X[:300], y[:300]), X[300:], X[300:])


@pytest.mark.parametrize("strip_accents", [False, True])
def test_texts(strip_accents):
    random = np.random.default_rng(2)
    texts = ["".join(random.choice(list("aãÃeÉç1_ß   ,-'\n🙂"), random.integers(80))) for _ in range(400)]
    y = random.integers(3, size=300)
    words = CountVectorizer(strip_accents="unicode" if strip_accents else None).fit(texts[:300])
    ours = TextClassifier(strip_accents=strip_accents).fit(texts[:300], y)
    theirs = naive_bayes.MultinomialNB().fit(words.transform(texts[:300]), y)
    assert ours.vocabulary_ == words.vocabulary_
    assert_same(ours, theirs, texts[300:], words.transform(texts[300:]))


def test_data_frames_are_matched_by_name_and_split_by_position():
    frame = pd.DataFrame(
        {"sky": pd.array(["sun", None, "rain", "sun"], dtype="string"), "wind": [1, 2, 2, None], "plan": list("aabb")},
        index=[9, 7, 5, 3],
    )
    rows = [["sun", 1], [None, 2], ["rain", 2], ["sun", None]]
    expected = CategoricalNB().fit(rows, list("aabb")).predict_proba(rows)
    model = CategoricalNB().fit(frame[["sky", "wind"]], frame["plan"])
    assert_allclose(model.predict_proba(frame[["plan", "wind", "sky"]]), expected)
    assert model.explain(frame.iloc[2]).probabilities["a"] == pytest.approx(expected[2, 0])
    _, tested, _, plans = train_test_split(frame, frame["plan"], seed=1)
    assert tested["plan"].equals(plans)
