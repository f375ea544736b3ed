"""Code that Python cannot read."""

import itertools
import re

from posteriori.kernel.host.parsing import parsed
from posteriori.kernel.output.explanations.rules import DECIMAL_COMMA, Failure, Rule, Values

KEYWORDS = {
    "senão se": "elif", "senao se": "elif", "para cada": "for", "senão": "else", "senao": "else", "se": "if",
    "para": "for", "em": "in", "enquanto": "while", "e": "and", "ou": "or", "não": "not", "nao": "not",
    "retorne": "return", "retorna": "return", "retornar": "return", "importe": "import", "importar": "import",
    "como": "as", "de": "from", "defina": "def", "função": "def", "funcao": "def",
}  # fmt: skip
PORTUGUESE = re.compile(rf"\b({'|'.join(KEYWORDS)})\b")
MOST_WORDS_TRIED = 6


def _in_english(failure: Failure) -> Values:
    """`e` and `se` may be variables, so this translates the fewest words that make the line readable."""
    line = failure.step.strip()
    words = list(PORTUGUESE.finditer(line))[:MOST_WORDS_TRIED]
    if not words or _is_readable(line):
        return None
    for count in range(1, len(words) + 1):
        for chosen in itertools.combinations(reversed(words), count):
            mended = line
            for word in chosen:
                mended = mended[: word.start()] + KEYWORDS[word[0]] + mended[word.end() :]
            if _is_readable(mended):
                return {"mended": mended}
    return None


def _is_readable(line: str) -> bool:
    """As a statement, or as the first line of a block."""
    return any(parsed(f"if 1: pass\n{line}{ending}") for ending in ("", "\n pass", ": pass"))


RULES = [
    Rule("windows_path", SyntaxError, "unicodeescape|unterminated string", step=r"""["'][A-Za-z]:\\"""),
    Rule("backslash", SyntaxError, "unicodeescape"),
    Rule("package_name", SyntaxError, line=r"^\s*(import|from)\s+scikit-learn"),
    Rule("curly_quotes", SyntaxError, "invalid character '[“”‘’„´]'"),
    Rule("pasted_character", SyntaxError, r"invalid (non-printable )?character"),
    Rule("prompt", SyntaxError, line=r"^\s*>"),
    Rule("r_function", SyntaxError, line=r"\bfunction\s*\("),
    Rule("r_help", SyntaxError, line=r"^\s*(?=.*\?)\?*(?P<name>[\w.]+)\?*\s*$"),
    Rule("r_dollar", SyntaxError, line=r"(?P<table>\w+)\$(?P<column>\w+)"),
    Rule("r_braces", SyntaxError, line=r"^\s*(if|for|while|else|\})\b.*\{\s*$"),
    Rule("r_range", SyntaxError, line=r"(\bin|=|<-)\s*(?P<first>\d+):(?P<last>\w+)"),
    Rule("r_logic", SyntaxError, line=r"&&|\|\||!(?!=)\s*[\w(]"),
    Rule("r_dotted_argument", SyntaxError, "cannot contain assignment", r"[(,]\s*(?P<a>\w+)\.(?P<b>\w+)\s*=(?!=)"),
    Rule("portuguese", SyntaxError, check=_in_english),
    Rule("decimal_comma", SyntaxError, "leading zeros|positional argument follows|':' expected", DECIMAL_COMMA),
    Rule("percent", SyntaxError, line=r"(?P<number>\d[\d.]*)\s*%\s*($|[,)\]}*])"),
    Rule("times", SyntaxError, line=r"[\d)]\s+[xX]\s+[\d(]|\dx\d"),
    Rule("implied_product", SyntaxError, "invalid (decimal|imaginary) literal"),
    Rule("print", SyntaxError, "Missing parentheses in call to 'print'"),
    Rule("else_if", SyntaxError, line=r"^\s*else\s+if\b"),
    Rule("else_condition", SyntaxError, "expected ':'", r"^\s*else\b\s*([^:\s].*:|[^:]*([<>]|[=!]=))"),
    Rule("equals", SyntaxError, "Maybe you meant '=='|perhaps you meant \"==\"", r"^\s*(if|elif|while)\b"),
    Rule("colon", SyntaxError, "expected ':'"),
    Rule("unclosed_bracket", SyntaxError, "'(?P<bracket>.)' was never closed"),
    Rule("extra_bracket", SyntaxError, "(unmatched|closing parenthesis) '(?P<bracket>.)'"),
    Rule("unclosed_string", SyntaxError, "unterminated .*string"),
    Rule("missing_comma", SyntaxError, "Perhaps you forgot a comma"),
    Rule("needs_indent", IndentationError, "expected an indented block"),
    Rule("indent", IndentationError),
    Rule("reserved_word", SyntaxError, line=r"\b(?P<name>lambda|class|in|from|is|as|pass|del)\s*=(?!=)"),
    Rule("assignment_target", SyntaxError, "cannot assign to"),
    Rule("syntax", SyntaxError),
]
