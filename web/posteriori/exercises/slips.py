"""Mistakes that students make everywhere. Give one the formula for what it would produce; its feedback is ready."""

from collections.abc import Callable

from posteriori.exercises.authoring import Formula, Slip
from posteriori.exercises.errors import catalogue
from posteriori.exercises.text import Text


def _text(key: str) -> Text:
    return Text(en=catalogue.template(f"slips.{key}", "en"), pt=catalogue.template(f"slips.{key}", "pt-BR"))


def _stock(key: str) -> Callable[[Formula], Slip]:
    return lambda gives: Slip(gives, _text(key), name=_text(f"{key}_name"), key=key)


base_rate_ignored = _stock("base_rate_ignored")
conditional_reversed = _stock("conditional_reversed")
not_normalised = _stock("not_normalised")
odds_for_probability = _stock("odds_for_probability")
probability_for_odds = _stock("probability_for_odds")
specificity_for_false_positives = _stock("specificity_for_false_positives")
data_counted_twice = _stock("data_counted_twice")
n_for_failures = _stock("n_for_failures")
prior_ignored = _stock("prior_ignored")
data_ignored = _stock("data_ignored")
evidence_left_out = _stock("evidence_left_out")
ratios_added = _stock("ratios_added")
complement = _stock("complement")
