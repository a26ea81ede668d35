"""Markdown. Only the words of paragraphs, headings and cells are replaced in the source."""

import html
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from translation.core.languages import Language
from translation.documents import limits
from translation.documents.decoding import LINE_END, decode
from translation.documents.html import Markup, left_alone
from translation.documents.html_tokens import tokenize
from translation.documents.limits import DocumentError
from translation.documents.markdown_extensions import linked_headings, syntax_line
from translation.documents.markdown_inline import Inline
from translation.documents.runs import Block, Parsed, Translated, count

#: The parser counts a list and its item as two levels, and drops what lies deeper than its limit.
MAX_NESTING = 40
Rule = Callable[[StateInline, bool], bool]


@dataclass(frozen=True)
class _Piece:
    start: int
    end: int
    content: Inline | Markup
    #: What begins each further line: the marks of the quotes and lists around it.
    prefix: str
    #: Anchors for a heading, so that links to its English words still lead to it.
    anchors: str


def _recording(rule: Rule) -> Rule:
    """The rule, noting in its first token how the source spells what it matched."""

    def recorded(state: StateInline, silent: bool) -> bool:
        start, first = state.pos, len(state.tokens) + bool(state.pending)
        if not rule(state, silent):
            return False
        if not silent and first < len(state.tokens):
            token = state.tokens[first]
            token.meta["source"] = state.src[start : state.pos]
            if rule in (rules_inline.link, rules_inline.image):
                bracket = start + (rule is rules_inline.image)
                end = state.md.helpers.parseLinkLabel(state, bracket)
                token.meta["label"] = state.src[bracket + 1 : end]
                token.meta["target"] = state.src[end + 1 : state.pos]
        return True

    return recorded


@cache
def _parser(old: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2})
    parser.enable(["table", "strikethrough"]).use(front_matter_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    if not old:
        interrupts = ["paragraph", "reference", "blockquote", "list"]
        parser.block.ruler.before("table", "syntax_line", syntax_line, {"alt": interrupts})
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name in ("link", "image", "backticks", "autolink", "footnote_ref", "math_inline"):
            ruler.at(name, _recording(rule))
    return parser


def parse(data: bytes, old: bool = False) -> Parsed:
    decoded = decode(data, old=old)
    limits.check_characters(len(decoded.text))
    text = LINE_END.sub("\n", decoded.text if old else decoded.text.replace("\ufeff", ""))
    limits.check(text.count("\n") + text.count("|"), limits.MAX_PIECES // 2, "lines and cells")
    limits.check(sum(map(text.count, "*_[<`")), limits.MAX_PIECES // 2, "markup signs")
    try:
        tokens = _parser(old).parse(text)
    except RecursionError:
        tokens = []
        limits.check_depth(MAX_NESTING + 1, MAX_NESTING)
    limits.check_depth(max((token.level for token in tokens), default=0), MAX_NESTING)
    pieces, left = _pieces(text, tokens, old)

    def write(translated: Translated, language: Language) -> bytes:
        output, position, first = [], 0, 0
        for piece in pieces:
            own = translated[first : (first := first + len(piece.content.blocks))]
            if any(own):
                new = piece.content.render(own, language).replace("\n", "\n" + piece.prefix)
                output += [text[position : piece.start], piece.anchors, new]
                position = piece.end
        return decoded.encode("".join([*output, text[position:]]).replace("\n", decoded.newline))

    blocks: list[Block] = [block for piece in pieces for block in piece.content.blocks]
    defined = [pair for piece in pieces for pair in piece.content.defined]
    defined += [(short, t.content) for t in tokens if (short := t.meta.get("defines"))]
    return Parsed(blocks, write, [*decoded.notes, *left], defined=defined)


def _pieces(text: str, tokens: list[Token], old: bool) -> tuple[list[_Piece], list[str]]:
    starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    pieces: list[_Piece] = []
    kept: Counter[str] = Counter()
    linked = {id(token): names for token, names in linked_headings(text, tokens)}
    position, missed, barred = 0, 0, list[str]()
    for before, token in zip([None, *tokens], tokens, strict=False):
        kept["code block"] += token.type in ("fence", "code_block")
        if token.type not in ("inline", "html_block") or not token.map or not token.content.strip():
            continue
        if barred or token.type == "html_block":
            was_barred = bool(barred)
            _follow_barred(token, barred)
            if was_barred:
                continue
        cell = before is not None and before.type in ("th_open", "td_open")
        content = token.content.replace("|", "\\|") if cell else token.content.strip("\n")
        position = max(position, starts[token.map[0]])
        place = _locate(text, content, position, starts[token.map[1]], cell)
        reader: Inline | Markup | None = None
        with suppress(DocumentError):
            reader = (
                Inline(token, cell, old) if token.type == "inline" else Markup(content.strip(), old)
            )
        if place is None or reader is None:
            missed += 1
            continue
        start, position = place
        lead = text[starts[token.map[0]] : start] if "\n" in content else ""
        prefix = re.sub(r"[^>\t]", " ", lead)
        anchors = "".join(f'<a id="{html.escape(name)}"></a>' for name in linked.get(id(token), ()))
        pieces.append(_Piece(start, position, reader, prefix, anchors))
        kept += reader.kept
    left = left_alone(kept)
    if tokens and tokens[0].type == "front_matter":
        left.append("Not translated: the front matter.")
    if missed:
        left.append(f"Not translated: {count(missed, 'passage')} with damaged markup.")
    return pieces, left


def _follow_barred(token: Token, barred: list[str]) -> None:
    """Keeps the open elements of a `<div translate="no">` that has Markdown inside."""
    with suppress(DocumentError):
        for tag in tokenize(token.content) if token.type == "html_block" else ():
            if tag.kind == "start" and (barred or tag.translate is False):
                barred.append(tag.name)
            elif tag.kind == "end" and tag.name in barred[-limits.MAX_DEPTH :]:
                while barred.pop() != tag.name:
                    pass


def _locate(text: str, content: str, start: int, stop: int, cell: bool) -> tuple[int, int] | None:
    """Where the content is in the source, which has the marks of its containers between lines."""
    lines = [line.strip() for line in content.strip().split("\n")]
    if cell:
        found = text.find(lines[0], start, stop)
        return (found, found + len(lines[0])) if found >= 0 else None
    sources = text[start:stop].split("\n")
    # A footnote's words may begin on the line after its label.
    first = next((n for n, line in enumerate(sources[:2]) if lines[0] in line), None)
    if first is None or len(sources) < first + len(lines):
        return None
    last = first + len(lines) - 1
    ends = sources[first].rfind(lines[0]), sources[last].rfind(lines[-1])
    begin, end = (start + sum(len(line) + 1 for line in sources[:n]) for n in (first, last))
    return (begin + ends[0], end + ends[1] + len(lines[-1])) if min(ends) >= 0 else None
