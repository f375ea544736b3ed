import pycore
import pycore.r
from posteriori.builder.toolchain.reference.entries import entries_by_topic, every_entry
from posteriori.builder.toolchain.reference.translations import (
    fingerprint,
    translated,
    translated_example,
    translations,
)
from pycore.language import LANGUAGES

ENTRIES = {entry.key: entry for entry in every_entry()}


def test_every_public_name_is_there_once_with_an_example():
    assert len(ENTRIES) == len(every_entry())
    for key in [*pycore.__all__, *(f"r.{name}" for name in pycore.r.__all__)]:
        assert ENTRIES[key].text and ENTRIES[key].example, key


def test_a_shared_method_is_listed_once_and_reached_from_each_class():
    def reachable(key):
        entry = ENTRIES[key]
        return {member.name for owner in (key, *entry.inherits) for member in ENTRIES[owner].members}

    assert [key for key in ENTRIES if key.endswith((".hdi", ".fit"))] == ["Distribution.hdi", "Classifier.fit"]
    assert {".hdi()", ".update()", ".pdf()", ".alpha", "Beta.from_mean()", ".show()"} <= reachable("Beta")
    assert {".density", ".table()", ".values", ".interval()"} <= reachable("Grid")
    assert {".fit()", ".explain()", ".words()"} <= reachable("TextClassifier")
    assert ".pdf()" not in reachable("Binomial")
    assert ".tree()" in reachable("Frequencies")


def test_every_text_is_translated_from_its_present_english():
    described = [entry for entry in every_entry() if not entry.is_shared]
    for language in set(LANGUAGES) - {"en"}:
        behind = [
            f'["{entry.key}"]\nenglish = "{fingerprint(entry.text)}"\n# {entry.text}'
            for entry in described
            if translated(entry, language) is None
        ]
        assert not behind, f"Translate these in builder/toolchain/reference/{language}/:\n\n" + "\n\n".join(behind)
        assert set(translations(language)) == {entry.key for entry in described}


def test_examples_import_public_names_and_show_their_results():
    assert (
        ENTRIES["r.rbinom"].example
        == "from pycore.r import rbinom, runif\n\nlen(rbinom(1000, size=9, prob=runif(1000)))  # 1000"
    )
    assert ENTRIES["Prior.update"].example.startswith("from pycore import Beta, binomial_likelihood\n\nBeta(2, 8)")
    assert "\nprint(round(" in ENTRIES["bernoulli_likelihood"].example
    assert "\nprint(posterior)  # Beta(6, 24)\nprint(posterior.mean())  # 0.2\n" in ENTRIES["Beta"].example
    assert ENTRIES["Odds.plot"].example.endswith("\nOdds(1, 99).update(18).update(10).plot()")


def test_an_example_translates_its_variables_and_strings_but_not_the_names_of_pycore():
    assert 'Pmf({"sol": 3, "chuva": 1}).mode()  # \'sol\'' in translated_example(ENTRIES["Pmf.mode"], "pt-BR")
    assert 'tabela = Table({"linha":' in translated_example(ENTRIES["Table"], "pt-BR")
    assert translated_example(ENTRIES["Odds.table"], "pt-BR").endswith('label="álibi").table()')


def test_usage_has_no_types():
    assert ENTRIES["binomial_likelihood"].usage == "binomial_likelihood(k, n)"
    assert ENTRIES["Distribution.between"].usage == ".between(low, high)"
    assert [entry.name for entry in entries_by_topic()["r"][:4]] == ["dbeta", "pbeta", "qbeta", "rbeta"]
