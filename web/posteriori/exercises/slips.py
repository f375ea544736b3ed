"""Mistakes that students make everywhere. Give one the formula for what it would produce; its feedback is ready."""

from posteriori.exercises.authoring import Slip
from posteriori.exercises.errors import catalogue
from posteriori.exercises.text import Text, Wording

_KEYS_BY_NAME: dict[str, str] = {}


def named(name: Wording, feedback: Wording, see: Wording = "") -> Slip:
    """A slip of the author's own, to be used as the stock ones are."""
    return Slip(None, feedback, name, see=see)


def shared_key(slip: Slip) -> str | None:
    """What the slip is counted under, in every exercise and language. One with no name has none."""
    if slip.key or not slip.name:
        return slip.key
    words = _words(slip.name)
    return _KEYS_BY_NAME.get(words, words)


def _words(name: Wording) -> str:
    """Without "#", which marks the key of a slip that belongs to one exercise."""
    text = name.en or name.pt if isinstance(name, Text) else str(name)
    return " ".join(text.casefold().replace("#", " ").split()).rstrip(".")


def _text(key: str) -> Text:
    return Text(en=catalogue.template(f"slips.{key}", "en"), pt=catalogue.template(f"slips.{key}", "pt-BR"))


def _stock(key: str) -> Slip:
    name = _text(f"{key}_name")
    _KEYS_BY_NAME[_words(name)] = key
    return named(name, _text(key))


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
density_for_probability = _stock("density_for_probability")
variance_for_sd = _stock("variance_for_sd")
exposure_ignored = _stock("exposure_ignored")
mean_for_prediction = _stock("mean_for_prediction")
slope_as_cause = _stock("slope_as_cause")
link_scale = _stock("link_scale")
unconverged_chain = _stock("unconverged_chain")
