import pytest

EITHER_LANGUAGE = {
    "0,339": 0.339,
    "0.339": 0.339,
    " ,5 ": 0.5,
    "33,9%": 0.339,
    "33.9 %": 0.339,
    "12 por cento": 0.12,
    "21/62": 21 / 62,
    "2:11": 2 / 11,
    "2 para 11": 2 / 11,
    "1 in 101": 1 / 101,
    "4 a 1": 4,
    "4 contra 1": 4,
    "1 em cada 6": 1 / 6,
    "1 a cada 6": 1 / 6,
    "1 chance em 6": 1 / 6,
    "1 in every 6": 1 / 6,
    "p = 0,167": 0.167,
    "P(A|B)=1/6 ≈ 0.17": 0.17,
    "1*18 : 99": 2 / 11,
    "1e-3": 0.001,
    "1,5E-3": 0.0015,
    "2,5 × 10^-3": 0.0025,
    "5x10⁻²": 0.05,
    "0,03*0,35/0,031": 21 / 62,
    "0.6·0.3 ÷ (0.6·0.3 + 0.05(1 − 0.3))": 36 / 43,
    "95%*0,5%": 0.00475,
    "2**3**2": 512,
    "-2^2": -4,
    "1,5*√(0,81+1,44)": 2.25,
    "2√9 + np.sqrt(16)": 10,
    "raiz(3^2+4^2)/2": 2.5,
    "= 0.25.": 0.25,
    "≈0,25": 0.25,
    "½": 0.5,
    "1½": 1.5,
    "10 000": 10_000,
    "10\u202f000,5": 10_000.5,
    "1.000.000": 1e6,
    "1,000,000": 1e6,
    "1.234,5": 1234.5,
    "1,234.5": 1234.5,
    "1234,567": 1234.567,
    "1,0520": 1.052,
    "0": 0,
}
NOT_NUMBERS = [
    "abc",
    "0,3,4",
    "1.2.3",
    "1/0",
    "0/0",
    "3 4",
    "(1+2",
    "1+",
    "%",
    "1e999",
    "9^9^9",
    "1;2",
    "√-4",
    "28 g",
    "(" * 5000,
    "π",
    "p <= 0.5",
    "p =",
    "30% de 0,5",
    "a",
]


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_usual_spellings_read_alike_in_both_languages(page_logic, language):
    readings = page_logic([["read", typed, language] for typed in EITHER_LANGUAGE])
    values = {typed: reading.get("value") for typed, reading in zip(EITHER_LANGUAGE, readings, strict=True)}
    assert values == pytest.approx(EITHER_LANGUAGE)


def test_what_is_not_a_number_gets_no_value(page_logic):
    readings = page_logic([["read", typed, "en"] for typed in [" ", *NOT_NUMBERS]])
    assert readings == [{"status": "empty"}] + [{"status": "unreadable"}] * len(NOT_NUMBERS)


def test_three_digits_after_a_mark_are_settled_by_the_unit_then_the_language_or_else_asked(page_logic):
    cases = [
        ("10.000", "pt-BR", "number", 10_000),
        ("10,000", "en", "number", 10_000),
        ("1,052", "pt-BR", "number", 1.052),
        ("1.052", "en", "number", 1.052),
        ("9.950", "en", "count", 9950),
        ("1.000", "pt-BR", "probability", 1),
        ("400/8.750", "pt-BR", "probability", 400 / 8750),
        ("8.716%", "pt-BR", "probability", 0.08716),
        ("1.052", "pt-BR", "number", ["1,0520", "1052"]),
        ("10.000", "en", "number", ["10", "10000"]),
        ("2*1,500", "en", "number", ["2*1.5", "2*1500"]),
    ]
    readings = page_logic([["read", *case[:3]] for case in cases])
    assert [reading.get("choices") or pytest.approx(reading["value"]) for reading in readings] == [c[3] for c in cases]

    offered = [(choice, case[1]) for case in cases if isinstance(case[3], list) for choice in case[3]]
    again = page_logic([["read", *offer] for offer in offered])
    assert [reading["value"] for reading in again] == [1.052, 1052, 10, 10_000, 3, 3000]
