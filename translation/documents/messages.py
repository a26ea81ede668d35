"""ICU messages: `{count, plural, one {# file} other {# files}}`.

The syntax is taken out of the text, so that each branch is translated as a sentence of its own.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from babel import Locale, UnknownLocaleError

from translation.core.languages import Language
from translation.documents import limits
from translation.documents.runs import HARD, TOKEN, Block, Run, Tag, cut

_ARGUMENT = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal|number|date|time)\s*[,}]")
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset:\s*\d+)?")
_BRANCH = re.compile(r"\s*(=?[\w.-]+)\s*\{")
_END = re.compile(r"\s*\}")
_ORDINAL = re.compile(r"#(?:st|nd|rd|th)\b")
_INSIDE = re.compile(
    r"''|'[{}#][^']{0,200}'|\{\{\s*[\w.]+\s*\}\}|\{[^{}]{0,200}\}|" + _ORDINAL.pattern + "|[{}#]"
)
#: What follows the number in place of the `st` of `1st`, where that is not nothing.
_ORDINAL_ENDINGS = {"fr": "e", "de": "."}
_CATEGORIES = ("zero", "one", "two", "few", "many")
_MAX_DEPTH = 10

Kind = Literal["plural", "select", "branch", "close", "end", "value"]


@dataclass(frozen=True)
class Syntax:
    text: str
    kind: Kind
    #: Of a branch: `one`, `=0`, `female`.
    name: str = ""


_Piece = tuple[int, int, Kind, str]


def whole(block: Block) -> Block:
    """The block with braces as text, which its format may have taken for variables."""
    return [
        Run(run.thing, run.tags)
        if run.text == TOKEN and isinstance(run.thing, str) and run.thing.startswith("{")
        else run
        for run in block
    ]


def read(block: Block) -> Block | None:
    """The block with its syntax as things, or None if it is no message.

    Raises ValueError if its braces do not match.
    """
    runs = whole(block)
    text = "".join(run.text for run in runs)
    if not _ARGUMENT.search(text):
        return None
    pieces: list[_Piece] = []
    if _words(text, 0, pieces, 0) < len(text):
        raise ValueError("A brace closes nothing.")
    limits.check(len(pieces), limits.MAX_PIECES, "pieces of message syntax")
    result, n = [], 0
    for position, run in cut(runs, [edge for piece in pieces for edge in piece[:2]]):
        while n < len(pieces) and pieces[n][1] <= position:
            n += 1
        if run.thing is not None or n == len(pieces) or position < pieces[n][0]:
            result.append(run if run.thing is not None else Run(_unescaped(run.text), run.tags))
            continue
        _, end, kind, name = pieces[n]
        shown = TOKEN if kind == "value" else HARD
        # Of syntax that markup or a line break cuts in parts, the last part counts.
        last = position + len(run.text) == end
        result.append(Run(shown, run.tags, Syntax(run.text, kind if last else "value", name)))
    return result


def _unescaped(text: str) -> str:
    return text.replace("''", "'")


def _words(text: str, position: int, pieces: list[_Piece], depth: int) -> int:
    """Reads on to the brace that closes the branch, or to the end."""
    while found := _INSIDE.search(text, position):
        position = found.end()
        if found[0] == "}":
            return found.start()
        if found[0] == "{":
            position = _choice(text, found.start(), pieces, depth + 1)
        elif found[0] != "''" and (found[0][0] != "#" or depth):
            pieces.append((*found.span(), "value", ""))
    return len(text)


def _choice(text: str, position: int, pieces: list[_Piece], depth: int) -> int:
    head = _CHOICE.match(text, position)
    if not head or depth > _MAX_DEPTH:
        raise ValueError("A brace opens no argument.")
    pieces.append((*head.span(), "plural" if head[1] == "plural" else "select", ""))
    position = head.end()
    while branch := _BRANCH.match(text, position):
        pieces.append((*branch.span(), "branch", branch[1]))
        position = _words(text, branch.end(), pieces, depth) + 1
        pieces.append((position - 1, position, "close", ""))
    if position > len(text) or not (end := _END.match(text, position)):
        raise ValueError("An argument is never closed.")
    pieces.append((*end.span(), "end", ""))
    return end.end()


def write(runs: Block, language: Language) -> Block:
    """The message as text again. A plural category that English lacks gets a copy of `other`."""
    result: Block = []
    #: For each open argument: its kind, and where each of its branches starts in the result.
    opened: list[tuple[Kind, dict[str, int]]] = []
    for run in runs:
        syntax = run.thing
        if not isinstance(syntax, Syntax):
            result.append(run if syntax is not None else Run(_escaped(run.text), run.tags))
            continue
        if syntax.kind in ("plural", "select"):
            opened.append((syntax.kind, {}))
        elif syntax.kind == "branch":
            opened[-1][1][syntax.name] = len(result)
        elif syntax.kind == "end":
            kind, starts = opened.pop()
            # Copies of copies would multiply, so only the two outer levels get them.
            if kind == "plural" and "other" in starts and len(opened) < 2:
                at = starts["other"]
                stop = min((start for start in starts.values() if start > at), default=len(result))
                missing = [name for name in _categories(language) if name not in starts]
                result[at:at] = [r for name in missing for r in _copy(result[at:stop], name)]
        result.append(Run(_worded(syntax.text, language), run.tags))
    return result


def _worded(syntax: str, language: Language) -> str:
    """Only the `#st` of an ordinal changes with the language."""
    if language.code == "en" or not _ORDINAL.fullmatch(syntax):
        return syntax
    return "#" + _ORDINAL_ENDINGS.get(language.code, "")


def _escaped(text: str) -> str:
    """In ICU, an apostrophe before a brace makes it text: `l'{name}` would show the braces."""
    return re.sub(r"'$|'(?=['{}])|[{}]+", lambda m: "''" if m[0] == "'" else f"'{m[0]}'", text)


def _copy(branch: Block, name: str) -> Block:
    head, *rest = branch
    tags: dict[Tag, Tag] = {tag: tag for tag in head.tags}
    return [
        Run(f" {name} {{", head.tags),
        *(replace(r, tags=tuple(tags.setdefault(t, replace(t)) for t in r.tags)) for r in rest),
    ]


def _categories(language: Language) -> list[str]:
    with suppress(ValueError, UnknownLocaleError):
        used = Locale.parse(language.code.replace("-", "_")).plural_form.tags
        return [name for name in _CATEGORIES if name in used]
    return []
