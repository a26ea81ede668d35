"""What documentation sites add to Markdown: admonitions, tabs, tables of contents, anchors."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import unquote

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

#: Lines of syntax. The group `title` holds words, and after `body` an indented part follows.
_LINES = [
    re.compile(pattern)
    for pattern in (
        r'(?P<body>!!!|\?\?\?\+?) ?[\w -]{1,60}?(?: ?"(?P<title>.*)")?',
        r'(?P<body>===[+!]{0,2}) "(?P<title>.*)"',
        r":{3,}(?: ?[\w-]+\[(?P<title>.*)\](?:\{.*\})?)?",
        r":{3,} ?(?:[\w.-]+ ?)?\{[^{}]*[.#=][^{}]*\}",
        r":{3,} ?(?:[\w.-]+|\{[\w:-]+\})(?: +(?P<title>.*))?",
        r"/{3,}(?: [\w-]+(?: \| (?P<title>.*))?)?",
        r"(?i)\[\[?_?toc_?\]\]?|\{:.*\}",
        r"\*\[(?P<short>[^\]]{1,100})\]: *(?P<title>.*)",
    )
]
_FRAGMENT = re.compile(r"""(?:\]\(\s*<?|\]:\s*|href=["'])#([^\s"'<>)]{1,200})""")
_OWN_ID = re.compile(r"""(?:\{:? ?#|\b(?:id|name)=["'])([^\s"'}]{1,200})""")


def syntax_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A rule for markdown-it. Of such a line, only the title is text."""
    if state.is_code_block(start):
        return False
    line = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]].rstrip()
    found = next(filter(None, (pattern.fullmatch(line[:1000]) for pattern in _LINES)), None)
    if silent or not found:
        return bool(found)
    state.push("syntax_open", "", 1)
    if title := found.groupdict().get("title"):
        token = state.push("inline", "", 0)
        token.content, token.map, token.children = title, [start, start + 1], []
        token.meta["defines"] = found.groupdict().get("short")
    state.line = start + 1
    if found.groupdict().get("body"):
        indent, state.blkIndent = state.blkIndent, state.sCount[start] + 4
        state.md.block.tokenize(state, start + 1, end)
        state.blkIndent = indent
    state.push("syntax_close", "", -1)
    return True


def _letters(text: str) -> str:
    """Renderers differ in what a heading's signs and spaces become in its anchor."""
    return re.sub(r"[\W_]", "", unquote(text).lower())


def linked_headings(text: str, tokens: Sequence[Token]) -> Iterator[tuple[Token, list[str]]]:
    """Headings that the file links to by their English words, with the names that it uses."""
    stated = set(_OWN_ID.findall(text))
    wanted: dict[str, list[str]] = {}
    for name in dict.fromkeys(_FRAGMENT.findall(text)):
        if name not in stated:
            wanted.setdefault(_letters(name), []).append(unquote(name))
    seen: Counter[str] = Counter()
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            shown = (c.content for c in token.children or () if c.type in ("text", "code_inline"))
            key = _letters("".join(shown))
            # The second heading with the same words is `#words-1`.
            if names := wanted.pop(f"{key}{seen[key] or ''}", None):
                yield token, names
            seen[key] += 1
