"""WebVTT files. Only the lines of the cues' text are replaced."""

import html
import re
from datetime import timedelta

from srt import Subtitle

from translation.core.languages import Language
from translation.documents import limits
from translation.documents.decoding import LINE_END, decode
from translation.documents.limits import DocumentError
from translation.documents.runs import Parsed, Translated, count
from translation.documents.subtitles.cues import Cues, Dialect

_CODE = re.compile(
    r"(</?(?:[biucv]|lang|ruby|rt|font)(?:[ .][^<>\n]{0,200})?>|<[\d:.]{8,15}>|\n)", re.IGNORECASE
)
_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d)[.,](\d{1,3})"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?!\S)")
_NO_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(?!\S)")


def parse(data: bytes) -> Parsed:
    decoded = decode(data)
    limits.check(len(decoded.text), 2 * limits.MAX_CHARACTERS, "characters with the timings")
    # Files that were joined keep a byte order mark before each one's header.
    lines = LINE_END.split(decoded.text.replace("\ufeffWEBVTT", "\n\nWEBVTT").lstrip())
    limits.check(len(lines), limits.MAX_PIECES, "lines")
    if not lines[0].startswith("WEBVTT"):
        raise DocumentError("This is not a WebVTT file: it does not begin with WEBVTT.")
    places, notes = _places(lines)
    subtitles = [_subtitle(lines, place) for place in places]
    before = [cue.content for cue in subtitles]
    cues = Cues(subtitles, Dialect(_CODE, html.unescape, _escape))

    def write(translated: Translated, language: Language) -> bytes:
        cues.write(translated, language)
        output, done = [], 0
        for place, cue, content in zip(places, subtitles, before, strict=True):
            if cue.content != content:
                output += [*lines[done : place.start], *cue.content.split("\n")]
                done = place.stop
        head, gap, rest = "\n".join([*output, *lines[done:]]).partition("\n\n")
        head = re.sub(r"(?m)^Language: *en\S*$", f"Language: {language.code}", head)
        return decoded.encode((head + gap + rest).replace("\n", decoded.newline))

    left = [f"Not translated: {count(notes, 'note')} that viewers do not see."] if notes else []
    return Parsed(cues.blocks, write, [*decoded.notes, *cues.left, *left])


def _places(lines: list[str]) -> tuple[list[range], int]:
    """The lines of each cue's text, and the number of notes."""
    places: list[range] = []
    inside, notes = "", 0
    for n, line in enumerate(lines):
        if not line.strip():
            # Some programs put a line of spaces between a timing and its words.
            inside = inside if line and inside == "cue" and not places[-1] else ""
        elif "-->" in line and (inside != "NOTE" or _TIMING.match(line)):
            if not _TIMING.match(line):
                raise DocumentError(f"This WebVTT file is damaged: line {n + 1} is no timing.")
            if inside == "cue" and places[-1] and lines[n - 1].strip().isdigit():
                places[-1] = places[-1][:-1]
            places.append(range(n + 1, n + 1))
            inside = "cue"
        elif inside == "cue":
            places[-1] = range(places[-1].start, n + 1)
        elif not inside and (word := _NO_CUE.match(line)):
            inside = word[1]
            notes += inside == "NOTE"
        elif not inside and "-->" not in "".join(lines[n + 1 : n + 2]):
            raise DocumentError(
                f"This WebVTT file is damaged: line {n + 1} belongs to no cue. "
                "Remove the empty line above it, or give it a timing."
            )
    return places, notes


def _subtitle(lines: list[str], place: range) -> Subtitle:
    timing = _TIMING.match(lines[place.start - 1])
    numbers = [int(group or 0) for group in timing.groups()] if timing else []
    start, end = (
        timedelta(hours=hours, minutes=minutes, seconds=seconds, milliseconds=rest)
        for hours, minutes, seconds, rest in (numbers[:4], numbers[4:])
    )
    return Subtitle(None, start, end, "\n".join(lines[n].strip() for n in place).strip())


def _escape(text: str) -> str:
    return html.escape(text, quote=False)
