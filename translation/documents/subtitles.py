"""SRT. A sentence that runs over several cues is translated whole and shared out again."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import timedelta

import srt

from translation.core.languages import Language
from translation.documents import limits
from translation.documents.decoding import LINE_END, decode
from translation.documents.limits import DocumentError
from translation.documents.runs import (
    HARD,
    HIDDEN,
    SOFT,
    Block,
    Parsed,
    Run,
    Tag,
    Translated,
    by_tag,
)

_CODE = re.compile(r"(</?(?:[biu]|font)\b[^<>\n]{0,200}>|\{\\[^{}\n]{1,200}\}|\n)", re.IGNORECASE)
_SPEAKER = re.compile(r"(?:[-–—]|>>|♪) *")
_FINISHED = re.compile(r"[.!?♪\])][\"'”’]?$")
_NEXT_CUE = object()
_RIGHT_TO_LEFT_MARK = "\u200f"
#: After a silence this long a new sentence begins, whatever the punctuation.
PAUSE = timedelta(seconds=2)
#: Captions with no punctuation would otherwise be one endless sentence.
MOST_CUES = 5


def parse(data: bytes) -> Parsed:
    decoded = decode(data)
    limits.check(len(decoded.text), 2 * limits.MAX_CHARACTERS, "characters with the timings")
    cues = _cues("\n".join(line.strip() for line in LINE_END.split(decoded.text)))
    groups: list[list[srt.Subtitle]] = []
    for cue in cues:
        if not groups or len(groups[-1]) == MOST_CUES or not _goes_on(groups[-1][-1], cue):
            groups.append([])
        groups[-1].append(cue)
    blocks = [_block(group) for group in groups]

    def write(translated: Translated, language: Language) -> bytes:
        for group, runs in zip(groups, translated, strict=True):
            for cue, content in zip(group, _contents(runs, language) if runs else (), strict=False):
                cue.content = content
        for number, cue in enumerate(cues, 1):
            cue.index = number if cue.index is None else cue.index
        return decoded.encode(srt.compose(cues, reindex=False, eol=decoded.newline))

    return Parsed(blocks, write, decoded.notes)


def _cues(text: str) -> list[srt.Subtitle]:
    # The library's pattern is slow on long runs of digits or of empty lines.
    text = re.sub(r"\n{3,}", "\n\n", text.strip())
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


def _bare(text: str) -> str:
    return _CODE.sub(" ", text).strip()


def _goes_on(cue: srt.Subtitle, following: srt.Subtitle) -> bool:
    before, after = _bare(cue.content), _bare(following.content)
    if not before or not after or _SPEAKER.match(after) or after[0] in "[(":
        return False
    finished = _FINISHED.search(before) and not (before.endswith("...") and after[0].islower())
    return not finished and bool(following.start - cue.end < PAUSE)


def _block(cues: list[srt.Subtitle]) -> Block:
    """Like tags are one tag, so that italics that each cue opens anew cover the sentence."""
    known: dict[str, Tag] = {}
    runs: Block = []
    for cue in cues:
        tags: tuple[Tag, ...] = ()
        runs.append(Run(SOFT if runs else HIDDEN, thing=_NEXT_CUE))
        for n, piece in enumerate(_CODE.split(cue.content.strip())):
            if n % 2 == 0:
                speaker = _SPEAKER.match(piece) if runs[-1].thing is not None else None
                if speaker:
                    runs.append(Run(HARD, tags, speaker.group()))
                runs += (
                    [Run(text, tags)] if (text := piece[speaker.end() if speaker else 0 :]) else []
                )
            elif piece.startswith("</"):
                tags = tuple(tag for tag in tags if _closing(tag) != piece.lower())
            elif piece.startswith("<"):
                tag = known.setdefault(piece, Tag(piece))
                tags = tuple(dict.fromkeys((*tags, tag)))
                limits.check_depth(len(tags))
            else:
                runs.append(Run(SOFT if piece == "\n" else HIDDEN, tags, piece))
    for n in range(1, len(runs) - 1):
        if runs[n].text == SOFT and runs[n].thing and runs[n - 1].tags == runs[n + 1].tags:
            runs[n] = Run(SOFT, runs[n - 1].tags, runs[n].thing)
    return runs


def _closing(tag: Tag) -> str:
    return f"</{re.split(r'[^a-z]', tag.value[1:].lower())[0]}>"


def _contents(runs: Block, language: Language) -> Iterator[str]:
    cues: list[Block] = []
    for run in runs:
        if run.thing is _NEXT_CUE:
            cues.append([])
        else:
            cues[-1].append(run)
    content = ""
    for cue in cues:
        lines = [line.strip() for line in _render(cue, 0).split("\n")]
        # Where a translation has too few words to share out, the last ones stay on the screen.
        if any(map(_bare, lines)):
            content = "\n".join(_directed(line) if language.rtl else line for line in lines if line)
        yield content


def _directed(line: str) -> str:
    """Players take a line's direction from its first letter."""
    kinds = (unicodedata.bidirectional(letter) for letter in _bare(line) if letter.isalpha())
    return _RIGHT_TO_LEFT_MARK + line if next(kinds, "") == "L" else line


def _render(runs: Block, depth: int) -> str:
    return "".join(
        tag.value + _render(group, depth + 1) + _closing(tag)
        if tag
        else "".join(_escape(run.text) if run.thing is None else run.thing for run in group)
        for tag, group in by_tag(runs, depth)
    )


def _escape(text: str) -> str:
    """SRT has no escapes, so what would be read as a tag or a timing gets like-looking signs."""
    text = re.sub(r"<(/?[A-Za-z][^<>]{0,200})>", r"‹\1›", text)
    return text.replace("-->", "→").replace("{\\", "{ \\")
