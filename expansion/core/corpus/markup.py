"""Keep the prose of a wiki page, without its tables, templates, captions and references."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import lxml.html
import mwparserfromhell
from lxml import etree
from mwparserfromhell.nodes import Heading, Tag, Wikilink
from mwparserfromhell.wikicode import Wikicode

_NOT_PROSE = ("ref", "references", "table", "gallery", "math", "figure", "script", "style", "head")
_BLOCKS = ("p", "div", "li", "dd", "dt", "br", "h1", "h2", "h3", "h4", "h5", "h6")
# Pictures, categories and links to other languages, none of which shows in the running text.
_HIDDEN_LINK = re.compile(r"\s*(?:(?i:file|image|category|fichier|catégorie)|[a-z]{2,3})\s*:")
# References and innermost templates are most of a page's markup, and cheaper to cut than to parse.
_CITATION = re.compile(r"<ref\b[^<>]*(?<!/)>[^<]*</ref>|(?<!\{)\{\{[^{}]*\}\}")
_EMPHASIS = re.compile(r"'{2,}")
# What a removed template leaves in "World Health Organization ({{IPA|...}}; WHO)".
_LEFTOVER = re.compile(r"(?<=\()[ ,;]+| ?\([ ,;]*\)")
# lxml refuses these, and a character reference can spell any of them.
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARK = re.compile(
    r"<(?P<closes>/)?(?P<tag>\w+)[^<>]{0,200}>?|<!--|-->|\{[{|]|\}\}|\|\}(?!\})|[\[\]]"
)
_OPENERS = {"-->": "<!--", "}}": "{{", "|}": "{|", "]": "["}
_MOST_UNCLOSED = 200


def wikitext_to_text(wikitext: str) -> str:
    # Unbalanced '' and ''' are common, and would make the parser give up on what encloses them.
    code = mwparserfromhell.parse(_balanced(_CITATION.sub("", wikitext)), skip_style_tags=True)
    return _tidy(_UNPRINTABLE.sub(" ", _EMPHASIS.sub("", "".join(_prose(code)))))


def _balanced(wikitext: str) -> str:
    """Drop unclosed markup if there is much of it, since each piece makes the parser rescan."""
    unclosed: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for mark in _MARK.finditer(wikitext):
        if mark["closes"] or mark[0] in _OPENERS:
            del unclosed[_OPENERS.get(mark[0]) or mark["tag"].lower()][-1:]
        elif not mark[0].endswith("/>") and (name := (mark["tag"] or mark[0]).lower()) != "br":
            unclosed[name].append(mark.span())
    spans = sorted(span for found in unclosed.values() for span in found)
    if len(spans) <= _MOST_UNCLOSED:
        return wikitext
    kept = pairwise([(0, 0), *spans, (len(wikitext), 0)])
    return " ".join(wikitext[start:end] for (_, start), (end, _) in kept)


def _prose(code: Wikicode) -> Iterator[str]:
    for node in code.nodes:
        if isinstance(node, Tag):
            name = str(node.tag).lower()
            if name in _BLOCKS:
                yield "\n"
            if name not in _NOT_PROSE and node.__strip__():
                yield from _prose(node.contents)
        elif isinstance(node, Heading):
            yield from _prose(node.title)
        elif not (isinstance(node, Wikilink) and _HIDDEN_LINK.match(str(node.title))):
            yield str(node.__strip__(normalize=True) or "")


def html_to_text(html: str) -> str:
    page = etree.fromstring(html.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    if page is None:
        return ""
    for note in page.find_class("reference") + page.find_class("references"):
        note.tag = "ref"
    etree.strip_elements(page, *_NOT_PROSE, with_tail=False)
    for block in page.iter(*_BLOCKS):
        block.tail = "\n" + _UNPRINTABLE.sub(" ", block.tail or "")
    return _tidy(page.text_content())


def _tidy(text: str) -> str:
    lines = (_LEFTOVER.sub("", " ".join(line.split())) for line in text.splitlines())
    return "\n".join(filter(None, lines))
