"""What a document may hold, and the refusal when it holds more."""

import math

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 2_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_XML_BYTES = 60_000_000
MAX_PARTS = 5_000
#: Opening and closing tags of XML, in all parts together.
MAX_TAGS = 2_000_000
#: Tags of HTML, or lines of a text: each is an object here, and costs more than a tag of XML.
MAX_PIECES = 400_000
MAX_DEPTH = 100
MAX_PAGES = 2_000

PASSWORD = "This file is protected by a password. Save a copy without one, and use that."
ENTITIES = "This file declares XML entities, which are not accepted. Save it without them."


class DocumentError(ValueError):
    """The message tells the user what is wrong with the file and what to do."""


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise DocumentError(
            f"This file is over the limit of {limit:,} {what}. Split it into smaller files."
        )


def check_megabytes(size: int, limit: int, what: str = "MB") -> None:
    check(math.ceil(size / 1e6), limit // 1_000_000, what)


def check_characters(amount: int) -> None:
    check(amount, MAX_CHARACTERS, "characters of text")


def check_depth(depth: int, limit: int = MAX_DEPTH) -> None:
    if depth > limit:
        raise DocumentError(
            f"This file's markup is nested more than {limit} levels deep, which is the limit. "
            "Simplify it, or save it as plain text."
        )
