"""The words of cues. A sentence that runs over several is translated whole and shared out again."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from srt import Subtitle

from translation.core.languages import Language
from translation.documents import bidi, limits
from translation.documents.runs import (
    HARD,
    HIDDEN,
    SOFT,
    Block,
    Run,
    Tag,
    Translated,
    by_tag,
    listing,
)

_DASH = r"(?:[-–—]|>>|♪) *"
#: Words in capitals that name no person, and are translated as the words that they are.
_ROLES = (
    "MAN|WOMAN|BOY|GIRL|CHILD|NARRATOR|ANNOUNCER|REPORTER|INTERVIEWER|HOST|SPEAKER|VOICE|CROWD|ALL"
    "|BOTH|DOCTOR|TEACHER|STUDENT|OFFICER|AUDIENCE|WARNING|CAUTION|NOTE|SOURCE|STEP|PART|CHAPTER"
)
_NAME = (
    rf"(?!(?:{_ROLES})(?: #?\d+)?[:(\]])[A-Z][A-Z\d.'’-]{{0,25}}(?: [A-Z\d#][A-Z\d.'’-]*){{0,2}}"
)
_SPEAKER = re.compile(
    rf"(?:{_DASH})?\[?(?P<name>{_NAME})(?: ?\([^()]{{1,30}}\))?\]?:(?: +|$)|{_DASH}"
)
_ROLE = re.compile(rf"((?:{_DASH})?)((?:{_ROLES})(?: #?\d+)?:)( +|$)")
_STYLED_NAME = re.compile(rf"^((?:{_DASH})?<[^<>]{{1,200}}>{_NAME})(</\w+>):", re.MULTILINE)
_VOICE = re.compile(r"<v[ .][^<>]{0,200}>")
_FINISHED = re.compile(r"[.!?♪\])][\"'”’]?$")
_NEXT_CUE = object()
#: After a silence this long a new sentence begins, whatever the punctuation.
PAUSE = timedelta(seconds=2)
#: Captions with no punctuation would otherwise be one endless sentence.
MOST_CUES = 5


@dataclass(frozen=True)
class Dialect:
    #: Matches a tag, another code or a line break, as one group.
    code: re.Pattern[str]
    unescape: Callable[[str], str]
    escape: Callable[[str], str]


class Cues:
    def __init__(self, cues: Sequence[Subtitle], dialect: Dialect, old: bool = False) -> None:
        self._dialect, self._old = dialect, old
        self._speaker = re.compile(_DASH) if old else _SPEAKER
        self._names: dict[str, None] = {}
        self._groups: list[list[Subtitle]] = []
        for cue in cues:
            last = self._groups[-1] if self._groups else []
            if not last or len(last) == MOST_CUES or not self._goes_on(last[-1], cue):
                self._groups.append([])
            self._groups[-1].append(cue)
        self.blocks = [self._block(group) for group in self._groups]
        names = list(self._names)
        self.left = [f"Left as speakers' names: {listing(names)}"] if names else []

    def _bare(self, text: str) -> str:
        return self._dialect.unescape(self._dialect.code.sub(" ", text)).strip()

    def _goes_on(self, cue: Subtitle, following: Subtitle) -> bool:
        before, after = self._bare(cue.content), self._bare(following.content)
        if not before or not after or self._speaker.match(after) or after[0] in "[(":
            return False
        if _VOICE.findall(following.content)[:1] not in ([], _VOICE.findall(cue.content)[-1:]):
            return False
        # The times start again where two files were joined.
        if not self._old and (following.start < cue.start or _ROLE.match(after)):
            return False
        finished = _FINISHED.search(before) and not (before.endswith("...") and after[0].islower())
        return not finished and bool(following.start - cue.end < PAUSE)

    def _block(self, cues: list[Subtitle]) -> Block:
        """Like tags are one tag, so that italics that each cue opens anew cover the sentence."""
        known: dict[str, Tag] = {}
        runs: Block = []
        for cue in cues:
            tags: tuple[Tag, ...] = ()
            runs.append(Run(SOFT if runs else HIDDEN, thing=_NEXT_CUE))
            content = cue.content if self._old else _STYLED_NAME.sub(r"\1:\2", cue.content)
            for n, piece in enumerate(self._dialect.code.split(content.strip())):
                if n % 2 == 0:
                    runs += self._words(self._dialect.unescape(piece), tags, runs[-1])
                elif piece.startswith("</"):
                    tags = tuple(tag for tag in tags if _closing(tag) != piece.lower())
                elif re.match("<[A-Za-z]", piece):
                    if _VOICE.match(piece) and piece not in known:
                        tags = ()
                        if runs[-1].thing == "\n":
                            runs[-1] = Run(SOFT, thing="\n")
                        runs.append(Run(HARD, thing=""))
                    tags = tuple(dict.fromkeys((*tags, known.setdefault(piece, Tag(piece)))))
                    limits.check_depth(len(tags))
                else:
                    runs.append(Run(SOFT if piece == "\n" else HIDDEN, tags, piece))
        for n in range(1, len(runs) - 1):
            if runs[n].text == SOFT and runs[n].thing and runs[n - 1].tags == runs[n + 1].tags:
                runs[n] = Run(SOFT, runs[n - 1].tags, runs[n].thing)
        return runs

    def _words(self, text: str, tags: tuple[Tag, ...], previous: Run) -> Iterator[Run]:
        """A speaker's name stays out of the sentence, where `IRA:` would be an abbreviation."""
        if previous.thing is not None and not self._old and (role := _ROLE.match(text)):
            text = text[role.end() :]
            yield Run(HARD, tags, self._dialect.escape(role[1]))
            yield from (Run(role[2].capitalize(), tags), Run(HARD, tags, role[3]))
        elif previous.thing is not None and (speaker := self._speaker.match(text)):
            if name := speaker.groupdict().get("name"):
                self._names[name] = None
            text = text[speaker.end() :]
            yield Run(HARD, tags, self._dialect.escape(speaker[0]))
        if text:
            yield Run(text, tags)

    def write(self, translated: Translated, language: Language) -> None:
        """Puts the translations into the cues."""
        for group, runs in zip(self._groups, translated, strict=True):
            if not runs:
                continue
            shares: list[Block] = []
            for run in runs:
                if run.thing is _NEXT_CUE:
                    shares.append([])
                else:
                    shares[-1].append(run)
            content = ""
            for cue, share in zip(group, shares, strict=True):
                text = self._render(bidi.isolate(share) if language.rtl else share, 0)
                lines = [line.strip() for line in text.split("\n") if line.strip()]
                # Where a translation has too few words to share out, the last ones stay on screen.
                if any(map(self._bare, lines)):
                    content = "\n".join(
                        bidi.opening_mark(self._bare(line)) * language.rtl + line for line in lines
                    )
                cue.content = content

    def _render(self, runs: Block, depth: int) -> str:
        return "".join(
            tag.value + self._render(group, depth + 1) + _closing(tag)
            if tag
            else "".join(
                self._dialect.escape(r.text) if r.thing is None else r.thing for r in group
            )
            for tag, group in by_tag(runs, depth)
        )


def _closing(tag: Tag) -> str:
    return f"</{re.split(r'[^a-z]', tag.value[1:].lower())[0]}>"
