"""One reader for each format. Each raises ValueError with the cause of a fault."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any

from lxml import etree

from expansion.core.corpus.records import Source
from icetea_site.base.text import decode

#: A longer text file is read as several documents, cut at line ends.
TEXT_BYTES = 1_000_000
MAX_LINE_BYTES = 50_000_000

_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
_XML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml|<mediawiki)")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# A long line that stops in mid-sentence was wrapped by an editor.
_WRAP = re.compile(r"\n(?<=[^\n]{50}[\w,;]\n)(?=[\w(])")


def read_stream(name: PurePath, stream: io.BufferedReader) -> Iterator[Source]:
    """Dumps are often named without a telling extension, so the first bytes count too."""
    start = stream.peek(100)
    if name.suffix.lower() == ".xml" or _XML_START.match(start):
        return _mediawiki(stream)
    if name.suffix.lower() in {".jsonl", ".ndjson", ".json"} or _JSON_START.match(start):
        return _json_lines(stream)
    return _text(name, stream)


def _mediawiki(stream: IO[bytes]) -> Iterator[Source]:
    events = etree.iterparse(
        stream, events=("start", "end"), tag=("{*}mediawiki", "{*}page"), resolve_entities=False
    )
    try:
        _, root = next(events, (None, None))
        if root is None or etree.QName(root).localname != "mediawiki":
            raise ValueError("this XML is not a MediaWiki export")
        for event, page in events:
            if event == "end" and page is not root:
                revisions = page.findall("{*}revision/{*}text")
                article = page.findtext("{*}ns", "0") == "0" and page.find("{*}redirect") is None
                if article and revisions:
                    yield Source(
                        page.findtext("{*}title", ""), revisions[-1].text or "", "wikitext"
                    )
                page.clear()
                del root[: root.index(page)]
    except etree.XMLSyntaxError as error:
        raise ValueError(f"the XML is damaged or cut short ({error.msg})") from error


def _json_lines(stream: IO[bytes]) -> Iterator[Source]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES), b""), 1):
        if len(line) == MAX_LINE_BYTES:
            raise ValueError(f"line {number} is longer than {MAX_LINE_BYTES:,} bytes")
        if not line.removeprefix(b"\xef\xbb\xbf").strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise ValueError(
                f"line {number} is not JSON in UTF-8; give one JSON object a line"
            ) from error
        fields = {k.lower(): v for k, v in record.items()} if isinstance(record, dict) else {}
        if "text" in fields and isinstance(fields["text"], str | None):
            yield Source(_string(fields.get("title")), _string(fields["text"]))
        elif isinstance(fields.get("article_body"), dict) or "is_part_of" in fields:
            yield from _enterprise(fields)
        else:
            raise ValueError(f'line {number} has neither a "text" string nor an "article_body"')


def _enterprise(article: dict[str, Any]) -> Iterator[Source]:
    # Deleted pages come without a body.
    match article:
        case {"namespace": {"identifier": namespace}} if namespace != 0:
            return
        case {"article_body": {"wikitext": str(body)}} if body:
            yield Source(_string(article.get("name")), _string(body), "wikitext")
        case {"article_body": {"html": str(body)}} if body:
            yield Source(_string(article.get("name")), _string(body), "html")


def _string(value: object) -> str:
    """JSON can hold a NUL or half of a surrogate pair, which a database would refuse."""
    return _UNSTORABLE.sub("\ufffd", str(value or ""))


def _text(name: PurePath, stream: IO[bytes]) -> Iterator[Source]:
    while block := stream.read(TEXT_BYTES) + stream.readline(MAX_LINE_BYTES):
        text = decode(block).text
        if name.suffix.lower() in {".html", ".htm"}:
            yield Source(name.stem, text, "html")
        else:
            yield Source(name.stem, _WRAP.sub(" ", "\n".join(text.splitlines())))
