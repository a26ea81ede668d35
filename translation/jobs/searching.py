"""Finding a job's sentences by their state, their problems, an abbreviation or their words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import regex
from django.db.models import Q

from expansion.core.glossary import key
from translation.core.marks import Mark
from translation.models import Job
from translation.models.jobs import UNTRANSLATED

#: Each state's label, and which sentences it has.
STATES = {
    "open": ("Not confirmed", Q(confirmed=False)),
    "draft": ("Draft", Q(edit="")),
    "edited": ("Edited", ~Q(edit="") & Q(confirmed=False)),
    "confirmed": ("Confirmed", Q(confirmed=True)),
    "untranslated": ("Not translated", UNTRANSLATED),
}
_UNSEEN = regex.compile(r"[\p{Mn}\p{Cf}ـ]+")


@dataclass(frozen=True)
class Filter:
    state: str = ""
    problem: bool = False
    abbreviation: str = ""
    #: Words that the English or the translation has.
    q: str = ""

    def __bool__(self) -> bool:
        return any(vars(self).values())


def _plain(text: str) -> str:
    """Without letter case, accents, vowel marks or the hamza on an alif, which few people type."""
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFKD", text)).casefold().split())


def positions(job: Job, wanted: Filter, marks: Sequence[Mark]) -> list[int]:
    """Of the sentences that pass the filter, in order. `marks` are the job's."""
    rows = job.sentences.all()
    if wanted.state in STATES:
        rows = rows.filter(STATES[wanted.state][1])
    if wanted.problem:
        rows = rows.filter(flagged=True)
    if not (wanted.abbreviation or wanted.q):
        return list(rows.values_list("position", flat=True))
    mentions = {mark.start for mark in marks if mark.meaning[0] == key(wanted.abbreviation)}
    words = _plain(wanted.q)
    return [
        position
        for position, start, end, edit, suggestion in rows.values_list(
            "position", "start", "end", "edit", "suggestion"
        )
        if not (wanted.abbreviation and mentions.isdisjoint(range(start, end)))
        and (
            not words or any(words in _plain(t) for t in (job.text[start:end], edit or suggestion))
        )
    ]
