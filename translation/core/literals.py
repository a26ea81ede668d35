"""Tokens that must pass through an engine unchanged: markers, addresses, paths and variables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from expansion.core.analysis import Span
from translation.core import placeholders
from translation.core.languages import Language

MARKER = re.compile(r"\[X\d+X\]")
_REST_OF_ADDRESS = rf"(?:(?!{MARKER.pattern})[^\s<>\"“”])+(?<![.,;:!?)\]'’،])"
_DOMAINS = (
    r"(?:gov|org|com|edu|ac|co)\.[a-z]{2}|[a-z]{2}(?=/[a-z]*[A-Z\d])"
    "|com|org|net|int|gov|edu|io|info|eu|uk|fr|de|ch|ca|au|ae|sa|eg|jo|qa|ma|dev|app|ai|co"
)
_EXTENSIONS = (
    "docx?|xlsx?|pptx?|pdf|csv|tsv|txt|md|json|xml|html?|ya?ml|toml|ini|conf|cfg|log|zip|gz|tar"
    "|png|jpe?g|gif|svg|mp[34]|exe|dll|sh|py|js|ts|css|php|sql|odt|rtf|bat|env|db"
)
#: A literal may follow an Arabic prefix directly, so word boundaries count only Latin letters.
_FREE = r"(?<![A-Za-z0-9_.+@/\\-])"
_NAME = "[A-Za-z0-9_]"
LITERAL = re.compile(
    "|".join(
        (
            rf"(?:{MARKER.pattern})+",
            rf"(?<![A-Za-z0-9])(?:(?i:https?|ftp)://|www\.){_REST_OF_ADDRESS}",
            r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
            # who.int/data, budget.xlsx
            rf"{_FREE}(?:[a-z0-9][a-z0-9-]{{1,60}}\.){{1,5}}(?:{_DOMAINS})"
            rf"(?:/{_REST_OF_ADDRESS}|(?!{_NAME}))",
            rf"{_FREE}(?:[A-Za-z0-9_-]{{1,80}}[./]){{0,9}}[A-Za-z0-9_-]{{1,80}}"
            rf"\.(?:{_EXTENSIONS})(?!{_NAME})",
            # /etc/water, ~/notes, C:\Users
            rf"(?<![^\s(\"“'‘ـ])(?:~|\.\.?)?/[A-Za-z._]{_REST_OF_ADDRESS}",
            # A Windows folder may have spaces in its name: C:\Program Files\App
            rf"{_FREE}(?:[A-Z]:|\\)\\(?:[\w.$-]{{1,60}}(?: [A-Z(][\w()]{{0,30}}){{0,3}}\\){{0,12}}"
            rf"{_REST_OF_ADDRESS}",
            # 192.168.1.10:8080, v2.4.1, `git push`, getUser(), userName, DEBUG=true, @unicef
            r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?::\d{2,5}|/\d\d?)?(?!\.?\d)",
            rf"{_FREE}v\d{{1,4}}(?:\.\d{{1,4}}){{1,3}}",
            r"`[^`\s\[][^`\n\[]{0,80}(?<! )`",
            rf"{_FREE}(?:[A-Za-z_][A-Za-z0-9_.]{{0,80}}\(\)|[a-z]{{3,40}}(?:[A-Z][a-z]{{2,40}})+\b)",
            rf"{_FREE}(?:[A-Z][A-Z_]{{3,40}}=[a-z]+|@[A-Za-z]{_NAME}+)",
            # {{first_name}}, {% if x %}, ${date}, {0}
            r"\{\{[^{}\n]{1,80}\}\}\}?|\{%[^{}\n]{1,80}%\}|<%[^<>\n]{1,80}%>",
            rf"\[\[{_NAME}{{1,60}}\]\]|{_FREE}__[a-z]{{1,40}}__",
            # {count, plural, one {# file} other {# files}}
            rf"\{{{_NAME}{{1,60}}, ?(?:plural|select|number|date|time)\b"
            r"[^{}\n]{0,40}(?:\{[^{}\n]{0,200}\}[^{}\n]{0,40}){0,8}\}",
            # 31.95°N, 1.5×10⁶
            r"(?<![\d.])\d{1,3}(?:\.\d{1,9})? ?(?:°[NSEW](?![A-Za-z])|× ?10[⁻⁰¹²³⁴-⁹]{1,3})",
            rf"[$#%]?\{{(?:{_NAME}[A-Za-z0-9_.:!,-]{{0,60}})?\}}",
            # %d, %1$s, %(name)s, %PATH%, $HOME, :attribute, max_size, --force
            rf"%[A-Z_]{{2,40}}%|(?<![\d%])%(?:\d\$|\({_NAME}+\))?\d*(?:\.\d+)?l?[sdifux@](?![a-z])",
            rf"{_FREE}\$[A-Za-z_]{_NAME}+(?:/{_REST_OF_ADDRESS})?|(?<![^\s(\"“'‘ـ]):[a-z]{_NAME}+",
            rf"{_FREE}(?:[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+|\-\-[a-z][a-z-]*[a-z])",
        )
    )
)


@dataclass(frozen=True)
class Shielded:
    source: str
    #: What the engine gets: the source with a placeholder for each literal.
    text: str
    #: Each placeholder, the place of what it stands for, and what is to come back for it.
    masks: tuple[tuple[str, Span, str], ...]


def has_prose(source: str) -> bool:
    return any(map(str.isalpha, LITERAL.sub("", source)))


def shield(source: str, template: str, more: Mapping[Span, str] | None = None) -> Shielded:
    """`more` has other stretches to mask, each with the words that are to come back for it."""
    kept = {Span(*match.span()): match[0] for match in LITERAL.finditer(source)} | {**(more or {})}
    if not kept:
        return Shielded(source, source, ())
    spans = sorted(kept, key=lambda span: span.start)
    chosen = placeholders.choose(template, source, [""] * len(spans))
    ends = [0, *(span.end for span in spans)]
    pieces = (f"{source[e : s.start]} {n} " for e, s, n in zip(ends, spans, chosen, strict=False))
    # An engine copies a placeholder reliably only when it is a word of its own.
    text = " ".join(("".join(pieces) + source[ends[-1] :]).split())
    text = re.sub(r" (?=[.,;:!?)](?: |$))", "", text)
    return Shielded(
        source, text, tuple(zip(chosen, spans, map(kept.__getitem__, spans), strict=True))
    )


def restore(shielded: Shielded, output: str, template: str, language: Language) -> str:
    """The output with each literal exactly once. A lost one goes where the source had it."""
    if not shielded.masks:
        return output
    source = shielded.source
    names = [name for name, *_ in shielded.masks]
    if set(output.split()) <= set(names):
        # English is better than markers with no words between them.
        return source
    located = placeholders.locate(names, output)
    places = [spans[0] if spans else None for spans in located]
    edits = [(span, -1) for spans in located for span in spans[1:]]
    for i, (_, span, _) in enumerate(shielded.masks):
        earliest = max((p.end for p in places[:i] if p), default=0)
        latest = min((p.start for p in places[i + 1 :] if p), default=len(output))
        place = places[i] = places[i] or _guess(source, span, output, earliest, latest)
        edits.append((place, i))

    def clean(stretch: str) -> str:
        # The mentions' own placeholders are in the source, so they are spared.
        spared = placeholders.locate(placeholders.present(template, source), stretch)
        return (
            stretch
            if any(spared)
            else placeholders.without_debris(stretch, template, source, language)
        )

    result, position, glued = "", 0, False
    for place, i in sorted(edits, key=lambda edit: (edit[0].start, edit[0].end, edit[1])):
        gap = clean(output[position : place.start])
        result += gap.lstrip() if glued else gap
        position, glued = max(position, place.end), False
        if i >= 0:
            _, span, written = shielded.masks[i]
            left, right = source[span.start - 1 : span.start], source[span.end : span.end + 1]
            # A marker that hugs a word on one side is a tag, and hugs the translated word too.
            if left.strip() and not right.isalnum():
                result = result.rstrip()
            elif left.isspace() and result and not re.search(r"(?:\s|ـ|\bو)$", result[-2:]):
                result += " "
            glued = right.isalnum() and not left.isalnum()
            result += written
            if right.isspace() and output[position : position + 1].isalnum():
                result += " "
    rest = clean(output[position:])
    return " ".join((result + (rest.lstrip() if glued else rest)).split())


def _guess(source: str, span: Span, output: str, earliest: int, latest: int) -> Span:
    """The gap between words that is as far along as the literal was, between its neighbours."""
    before, after = (len(LITERAL.sub("", s)) for s in (source[: span.start], source[span.end :]))
    aim = len(output) * before / (before + after or 1)
    end = len(output.rstrip(".!?؟ ")) if after else len(output)
    gaps = {0, end} | {m.end() for m in re.finditer(" (?![0-9])", output)}
    allowed = [gap for gap in sorted(gaps) if earliest <= gap <= latest] or [earliest]
    position = min(allowed, key=lambda gap: abs(gap - aim))
    return Span(position, position)
