"""pycore against its peers. This one file runs on CPython and, pasted into the playground, in the browser."""

import functools
import io
import time
import tracemalloc

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from pycore import Beta, Gamma, Grid, Normal, TextClassifier, binomial_likelihood, read_table


def seconds(job):
    """The best of five batches, each of at least 50 ms; for a slow job, of two."""
    job()
    times = []
    while len(times) < (2 if times and times[0] > 0.5 else 5):
        calls, start = 0, time.perf_counter()
        while time.perf_counter() - start < 0.05:
            job()
            calls += 1
        times.append((time.perf_counter() - start) / calls)
    return min(times)


def compare(name, ours, peer, *arguments):
    np.testing.assert_allclose(ours(*arguments), peer(*arguments), rtol=1e-6, atol=1e-200)
    mine, theirs = (seconds(functools.partial(job, *arguments)) for job in (ours, peer))
    print(f"{name}: {theirs / mine:.2f}x ({mine * 1000:.3g} ms)")


def our_grid(points):
    posterior = Grid(0, 1, points=points).update(binomial_likelihood(61, 97))
    return posterior.mean(), *posterior.interval(0.9)


def scipy_grid(points):
    p = np.linspace(0, 1, points)
    posterior = stats.binom.pmf(61, 97, p)
    posterior /= posterior.sum()
    return p @ posterior, *p[np.searchsorted(np.cumsum(posterior), [0.05, 0.95])]


def our_beta(k, n):
    return Beta(2, 8).update(binomial_likelihood(k, n)).interval(0.9)


def scipy_beta(k, n):
    return stats.beta(2 + k, 8 + n - k).interval(0.9)


def our_classifier(texts, labels):
    return TextClassifier().fit(texts, labels).predict(texts)


def sklearn_classifier(texts, labels):
    words = CountVectorizer()
    return MultinomialNB().fit(words.fit_transform(texts), labels).predict(words.transform(texts))


def messages(count):
    random = np.random.default_rng(count)
    vocabulary = np.array(["".join(random.choice(list("abcdefghilmnoprstuvãçé"), 3 + at % 7)) for at in range(30_000)])
    labels = random.integers(0, 2, count)
    ranks = random.zipf(1.2, (count, 20)) + labels[:, None] * 3
    return [" ".join(row) for row in vocabulary[(ranks % len(vocabulary)).astype(np.intp)]], labels.tolist()


def table_text(megabytes, brazilian):
    random = np.random.default_rng(1)
    values = random.gamma(2, 900, (int(megabytes * 1e6 / 47), 4)).tolist()
    if brazilian:
        rows = [f"town {at};" + ";".join(f"{x:,.2f}" for x in row) for at, row in enumerate(values)]
        return "town;a;b;c;d\n" + "\n".join(rows).translate(str.maketrans(",.", ".,"))
    return "town,a,b,c,d\n" + "\n".join(
        f"town {at}," + ",".join(f"{x:.3f}" for x in row) for at, row in enumerate(values)
    )


def our_table(text, options):
    return read_table(io.StringIO(text))["d"].sum()


def pandas_table(text, options):
    return pd.read_csv(io.StringIO(text), engine="python", **options)["d"].sum()


def main():
    for points in (100, 1_000, 10_000, 100_000, 1_000_000):
        compare(f"grid of {points}", our_grid, scipy_grid, points)
    for n in (10, 100, 1_000, 1_000_000):
        compare(f"Beta update, {n} trials", our_beta, scipy_beta, int(0.37 * n), n)
    for ours, peer in [
        (Beta(61, 41), stats.beta(61, 41)),
        (Gamma(7.3, 1), stats.gamma(7.3)),
        (Beta(0.5, 0.5), stats.beta(0.5, 0.5)),
        (Beta(3700.5, 6200), stats.beta(3700.5, 6200)),
        (Gamma(0.4, 1), stats.gamma(0.4)),
        (Gamma(850, 1), stats.gamma(850)),
        (Normal(0, 1), stats.norm()),
    ]:
        compare(f"cdf of {ours!r}", ours.cdf, peer.cdf, np.linspace(*peer.ppf([1e-6, 1 - 1e-6]), 100_000))
    for count in (500, 5_000, 50_000):
        texts, labels = messages(count)
        compare(f"text, {count} messages", our_classifier, sklearn_classifier, texts, labels)
        tracemalloc.start()
        our_classifier(texts, labels)
        print(f"  peak memory: {tracemalloc.get_traced_memory()[1] / (20 * count):.0f} bytes a token")
        tracemalloc.stop()
    for megabytes in (0.1, 1, 10):
        for name, options in {"plain": {}, "Brazilian": {"sep": ";", "decimal": ",", "thousands": "."}}.items():
            text = table_text(megabytes, bool(options))
            compare(f"read_table, {megabytes} MB, {name}", our_table, pandas_table, text, options)


if __name__ == "__main__":
    main()
