"""What the build's reference and the kernel's help share: where translations are, and which members to show."""

import binascii

# Members that are public only so that pycore's modules can call each other. Help and the reference leave them out.
INTERNAL = {
    "about", "axis", "batch_shape", "check_range", "coarseness", "conjugate", "data", "definitions", "domains",
    "is_discrete", "is_possible", "masses", "members", "notes", "of", "peak", "probability_of", "tail_quantile",
    "trace",
}  # fmt: skip


def pack_name(language: str) -> str:
    return f"posteriori.help.{language}"


def file_name(language: str) -> str:
    return f"lib/posteriori/help.{language}.json"


def key_of(docstring: str) -> str:
    """By the words before any example, so that an inherited method finds its ancestor's translation."""
    return f"{binascii.crc32(' '.join(docstring.partition('>>>')[0].split()).encode()):x}"
