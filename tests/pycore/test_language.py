import pytest

from pycore.language import format_number, set_language


@pytest.mark.parametrize(
    ("value", "text"), [(21 / 62, "0,3387"), (142969.0, "142969"), (0.99997, "0,99997"), (float("inf"), "∞")]
)
def test_numbers_in_portuguese(value, text):
    set_language("pt")
    assert format_number(value) == text


def test_unknown_language_is_quoted():
    with pytest.raises(ValueError, match="'fr'"):
        set_language("fr")
