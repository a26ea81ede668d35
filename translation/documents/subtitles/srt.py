"""SRT files."""

import re

import srt

from translation.core.languages import Language
from translation.documents import limits
from translation.documents.decoding import LINE_END, decode
from translation.documents.limits import DocumentError
from translation.documents.runs import Parsed, Translated
from translation.documents.subtitles.cues import Cues, Dialect

_CODE = re.compile(r"(</?(?:[biu]|font)\b[^<>\n]{0,200}>|\{\\[^{}\n]{1,200}\}|\n)", re.IGNORECASE)
#: Files that were joined keep a byte order mark before each one's first cue.
_JOINT = re.compile(r"\ufeff(?=\s{0,9}(?:\d{1,9}\s{1,9})?[\d:,. ]{8,20}-->)")


def parse(data: bytes, old: bool = False) -> Parsed:
    decoded = decode(data, old=old)
    limits.check(len(decoded.text), 2 * limits.MAX_CHARACTERS, "characters with the timings")
    text = decoded.text if old else _JOINT.sub("\n\n", decoded.text).replace("\ufeff", "")
    subtitles = _subtitles("\n".join(line.strip() for line in LINE_END.split(text)))
    cues = Cues(subtitles, Dialect(_CODE, str, _escape), old)

    def write(translated: Translated, language: Language) -> bytes:
        cues.write(translated, language)
        for number, cue in enumerate(subtitles, 1):
            cue.index = number if cue.index is None else cue.index
        return decoded.encode(srt.compose(subtitles, reindex=False, eol=decoded.newline))

    return Parsed(cues.blocks, write, [*decoded.notes, *cues.left])


def _subtitles(text: str) -> list[srt.Subtitle]:
    # The library's pattern is slow on long runs of digits or of empty lines.
    text = re.sub(r"\n{3,}", "\n\n", text.strip())
    if text.startswith("WEBVTT"):
        raise DocumentError("This file is named .srt, but it is WebVTT. Name it .vtt.")
    if "-->" not in text[:1000] or re.search(r"\d{30}", text):
        raise DocumentError("This is not an SRT file: it does not begin with a cue's timing.")
    try:
        cues = list(srt.parse(text))
    except (srt.SRTParseError, srt.TimestampParseError, OverflowError) as error:
        near = getattr(error, "unmatched_content", "")[:40]
        raise DocumentError(
            f"This SRT file is damaged: a cue is malformed near “{near}”."
        ) from error
    for cue in cues:
        # The library takes a cue with a broken timing for more text of the cue before.
        if re.search(r"\d:\d\d[,.:]\d+ *-+>|-+> *\d+:\d\d", cue.content):
            raise DocumentError(
                f"This SRT file is damaged: the timing after cue {cue.index} is malformed."
            )
    return cues


def _escape(text: str) -> str:
    """SRT has no escapes, so what would be read as a tag or a timing gets like-looking signs."""
    text = re.sub(r"<(/?[A-Za-z][^<>]{0,200})>", r"‹\1›", text)
    return text.replace("-->", "→").replace("{\\", "{ \\")
