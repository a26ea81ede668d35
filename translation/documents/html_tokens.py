"""HTML as tokens that keep their source, so that what is not translated stays byte for byte."""

import html
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import accumulate
from typing import Literal

from translation.documents import limits
from translation.documents.limits import DocumentError

Kind = Literal["text", "start", "end", "single", "other"]
Attributes = list[tuple[str, str | None]]


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = names("area base br col embed hr img input link meta param source track wbr")
BLOCKS = names(
    "address article aside blockquote body caption center col colgroup dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li "
    "main menu nav ol p pre section summary table tbody td tfoot th thead tr ul"
)
#: Elements whose end tag may be left out, and the start tags that then end them.
_ENDED_BY = {
    "p": BLOCKS,
    "li": names("li"),
    "dt": names("dt dd"),
    "dd": names("dt dd"),
    "td": names("td th tr tbody tfoot"),
    "th": names("td th tr tbody tfoot"),
    "tr": names("tr tbody tfoot"),
    "thead": names("tbody tfoot"),
    "option": names("option optgroup"),
    "head": names("body"),
}
_ATTRIBUTE = re.compile(r"""\s([^\s"'<>/=]+)(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))?""")
_ICON = re.compile(
    r"(?i)\b(?:material|google)[ -](?:icons|symbols)|(?<!\S)(?:\w+-)?(?:icons?|ligature)(?!\S)"
)


@dataclass(slots=True)
class Token:
    kind: Kind
    name: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    raw: str = ""
    #: For a start tag: the token after its element, and whether the one before that is its end tag.
    stop: int = 0
    closed: bool = False
    #: An icon font draws its text as a picture.
    icon: bool = False

    @property
    def translate(self) -> bool | None:
        """What the element itself says about being translated."""
        said = self.attributes.get("translate", "inherit").lower()
        if self.icon or said == "no" or "notranslate" in self.attributes.get("class", "").split():
            return False
        return True if said in ("yes", "") else None

    def draws_icon(self, content: str) -> bool:
        """Whether its content is the name of an icon: `<i class="material-icons">home</i>`."""
        said = f"{self.name} {self.attributes.get('class', '')} {self.attributes.get('style', '')}"
        return bool(_ICON.search(said) and re.fullmatch(r"\s*[a-z\d_-]+\s*", content))

    def set(self, name: str, value: str) -> None:
        written = f' {name}="{html.escape(value)}"'
        match = next((m for m in _ATTRIBUTE.finditer(self.raw) if m[1].lower() == name), None)
        end = len(self.raw) - (2 if self.raw.endswith(("'/>", '"/>', " />")) else 1)
        start, end = match.span() if match else (end, end)
        self.raw = self.raw[:start] + written + self.raw[end:]


def tokenize(text: str) -> list[Token]:
    limits.check(text.count("<"), limits.MAX_PIECES, "tags")
    parser = _Parser()
    try:
        parser.feed(text)
    except AssertionError as error:  # How the parser rejects an unknown `<![section]>`.
        raise DocumentError(f"The HTML is damaged at line {parser.getpos()[0]}.") from error
    if parser.rawdata.startswith("<") and len(parser.rawdata) > 1:
        raise DocumentError(
            f"The HTML is damaged: a tag or comment at line {parser.getpos()[0]} is never closed."
        )
    parser.close()
    lines = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    starts = [0, *(lines[line - 1] + column for line, column in parser.places[1:]), len(text)]
    for n, token in enumerate(parser.tokens):
        token.raw = text[starts[n] : starts[n + 1]]
    for token in parser.open:
        token.stop = len(parser.tokens)
    return parser.tokens


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self.places: list[tuple[int, int]] = []
        self.open: list[Token] = []

    def _add(self, kind: Kind, name: str = "", attributes: Attributes | None = None) -> Token:
        token = Token(kind, name, {key: value or "" for key, value in reversed(attributes or [])})
        token.stop = len(self.tokens) + 1
        self.tokens.append(token)
        self.places.append(self.getpos())
        return token

    def _end_from(self, depth: int) -> None:
        for token in self.open[depth:]:
            token.stop = len(self.tokens)
        del self.open[depth:]

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        for depth in reversed(range(len(self.open))):
            name = self.open[depth].name
            if tag in _ENDED_BY.get(name, ()):
                self._end_from(depth)
            elif name in BLOCKS:
                break
        token = self._add("single" if tag in VOID else "start", tag, attrs)
        if tag not in VOID:
            self.open.append(token)
            limits.check_depth(len(self.open))

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        self._add("single", tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        depth = next((n for n in reversed(range(len(self.open))) if self.open[n].name == tag), None)
        if depth is not None:
            self._end_from(depth + 1)
        self._add("end", tag)
        if depth is not None:
            self.open[depth].closed = True
            self._end_from(depth)

    def handle_data(self, data: str) -> None:
        if not self.tokens or self.tokens[-1].kind != "text":
            self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("other")

    def handle_decl(self, decl: str) -> None:
        if "<!ENTITY" in decl.upper():
            raise DocumentError(limits.ENTITIES)
        self._add("other", "!doctype")

    handle_pi = unknown_decl = handle_comment
