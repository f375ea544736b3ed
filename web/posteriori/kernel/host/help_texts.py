"""How a docstring is matched with its translation. The build writes a language's file, and the kernel reads it."""

import binascii


def pack_name(language: str) -> str:
    return f"posteriori.help.{language}"


def file_name(language: str) -> str:
    return f"lib/posteriori/help.{language}.json"


def key_of(docstring: str) -> str:
    """By the words before any example, so that an inherited method finds its ancestor's translation."""
    return f"{binascii.crc32(' '.join(docstring.partition('>>>')[0].split()).encode()):x}"
