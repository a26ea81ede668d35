"""Cutting a text into the tokens that could be abbreviations."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from expansion.core.analysis import Mention

#: Nothing longer is an abbreviation.
LONGEST = 24

_EXTENSIONS = """
    pdf docx? xlsx? pptx? odt ods rtf txt md rst csv tsv jsonl? xml ya?ml toml ini cfg html? css js
    ts py sh java cpp exe dll bat zip gz xz tar rar png jpe?g gif svg tiff? mp[34] wav mov avi log
    sql tbx tmx com org net int gov edu info io eu uk
"""
_FILE_OR_HOST = rf"\w\.(?i:{'|'.join(_EXTENSIONS.split())})\b|\w\.[a-z]{{2,4}}/"
_ADDRESS = re.compile(
    rf"://|\bwww\.|\w@\w|^\W?[@#]\w|\w\\\w|^\W?[~.]?/\w+/|\w_\w|\$\{{?[A-Z]|{_FILE_OR_HOST}"
)
SUBSCRIPT_TAG = re.compile("</?sub>")
_CHUNK = re.compile(r"https?://[^\s<>\"]+|(?:[^\s<>\"“”—()\[\]]++|</?sub>)++|\[X\d+X\]")
# Digits and the alphabets that have capitals, with their accents and full-width forms.
_RUN = r"[\dA-Za-zÀ-ÖØ-öø-ʯ\u0300-\u036fΆΈ-ϵЀ-ҁḀ-ỿＡ-Ｚａ-ｚ]+"
_INVISIBLE = r"[\xad\u200b-\u200d\u2060]"
_PIECE = re.compile(
    rf"""(?:[^\W\d_]\.){{2,12}}+(?![^\W\d_]\b)  # U.N.
    | (?:(?:LL|[A-Za-z][a-z]?)\.){{1,5}}[A-Z](?:\b\.?|[a-z]\b)  # Ph.D., B.Sc, U.S
    | [A-Z]{{2,4}}\d\.\d\b  # PM2.5
    | (?:[A-Z][A-Za-z]{{0,5}}+(?:[₀-₉ₓ]++(?:\.[₀-₉])?|<sub>\w{{1,4}}</sub>))++[A-Za-z]{{0,4}}+
      (?:[¹²³⁴]?[⁺⁻])? | [A-Z][A-Za-z\d]{{0,5}}+[¹²³⁴]?[⁺⁻]  # CO₂, SO₄²⁻, CD4⁺
    | {_RUN}(?:(?:&(?:amp;|AMP;|\#0?38;|\#x26;)?|{_INVISIBLE}){_RUN})*""",
    re.VERBOSE,
)
_POSSESSIVE = re.compile(r"['’ʼ´`′][sS](?![^\W_])")
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘]\w(?:[^'‘’]|(?<=\w)['’]\w)*+$")
_SEVERAL = re.compile(r"\b(?i:two|three|four|five|six|ten|many|several|few|these|those) $")
_JOINERS = frozenset("-/‑‐–")
_CURRENCY = "USD|EUR|GBP|JPY|CHF|CNY|RMB|CAD|AUD|NZD|HKD|SEK|NOK|DKK|AED|SAR|QAR|EGP|INR|ZAR"
_UNIT = "[AP]M|[ap]m|BCE?|AD|CE|GMT|UTC|[ECMP][DS]T|[KMGT]B|[MG]bps|[kMG]Hz|[MGT]Wh?|MPH|RPM|HP"
_MEASURE = re.compile(rf"\d+({_UNIT}|{_CURRENCY})|({_CURRENCY})\d+\w{{0,2}}")


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    text: str

    @cached_property
    def bare(self) -> str:
        """Without dots, and with plain letters, hyphens and ampersands."""
        bare = self.text.replace(". ", "").replace(".", "") if self.dotted else self.text
        if "<" in bare:
            bare = SUBSCRIPT_TAG.sub("", bare)
        if ";" in bare:
            bare = html.unescape(bare)
        if not bare.isascii():
            bare = re.sub("[‑‐–]", "-", re.sub(_INVISIBLE, "", unicodedata.normalize("NFKC", bare)))
        return bare.replace(" & ", "&")

    @property
    def dotted(self) -> bool:
        return "." in self.text and not self.text[-1].isdigit()


def compounds(text: str, wanted: Callable[[str], bool]) -> Iterator[list[Token]]:
    """Each word of a text as its parts between hyphens and slashes, leaving addresses out.

    Of the words that are only letters, which most are, it gives just the `wanted` ones.
    """
    for chunk in _CHUNK.finditer(text):
        written = chunk[0]
        word = written.removesuffix(",") if len(written) < 4 else written.rstrip(",.")
        if word.isascii() and word.isalpha():
            if wanted(word):
                yield [Token(chunk.start(), chunk.start() + len(word), word)]
        elif written[0] != "[" and not _ADDRESS.search(written):
            parts: list[Token] = []
            for piece in _PIECE.finditer(text, *chunk.span()):
                if parts and text[parts[-1].end : piece.start()] not in _JOINERS:
                    yield parts
                    parts = []
                parts.append(Token(*piece.span(), piece[0]))
            if parts:
                yield parts


def in_address(text: str, position: int) -> bool:
    """Whether an offset lies in a URL, an e-mail address, a path or a file's name."""
    chunks = _CHUNK.finditer(text, max(0, position - 100), position + 100)
    return any(c.start() <= position < c.end() and _ADDRESS.search(c[0]) for c in chunks)


def token_at(text: str, start: int) -> Token | None:
    piece = _PIECE.match(text, start) if start >= 0 else None
    return Token(*piece.span(), piece[0]) if piece else None


def unit_of(token: Token) -> Token | None:
    """The `GB` of `16GB`, or the `USD` of `USD20m`."""
    measure = _MEASURE.fullmatch(token.text)
    if measure is None:
        return None
    start, end = measure.span(1 if measure[1] else 2)
    return Token(token.start + start, token.start + end, token.text[start:end])


def singular(bare: str) -> str | None:
    """`NGO` for `NGOs`, and `OS` for `OSes`."""
    if sum(map(str.isupper, bare)) < 2 and not (bare[:1].isdigit() and bare[-2:-1].isupper()):
        return None
    if bare.endswith(("Ses", "Xes")) and len(bare) > 3:
        return bare[:-2]
    return bare[:-1] if bare.endswith("s") and len(bare) > 2 else None


def as_mention(text: str, token: Token, abbreviation: str, plural: bool = False) -> Mention:
    """A token together with any possessive ending."""
    end = token.end
    if ending := _POSSESSIVE.match(text, end):
        end = ending.end()
    elif (
        token.text[-1] in "sS"
        and text[end : end + 2] in ("' ", "’ ", "'\n", "’\n")
        and not _quoted(text, end)
    ):
        end += 1
    possessive = end > token.end
    if ending and not plural and _SEVERAL.search(text, max(0, token.start - 12), token.start):
        plural, possessive = True, False  # The apostrophe of "two CD's".
    return Mention(token.start, end, text[token.start : end], abbreviation, plural, possessive)


def _quoted(text: str, position: int) -> bool:
    """Whether an apostrophe closes a quotation."""
    return _OPEN_QUOTE.search(text, max(0, position - 200), position) is not None
