"""Search and replace in a job's translation, with a preview and an undo."""

import hashlib
import re
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet

from translation.core.literals import MARKER
from translation.jobs import editing, reusing
from translation.models import Job, Replacement, Sentence
from translation.pipeline.admission import Refused


@dataclass(frozen=True)
class Change:
    sentence: Sentence
    #: The translation, cut at each place that is replaced.
    pieces: list[str]
    text: str


@dataclass(frozen=True)
class Preview:
    old: str
    new: str
    changes: list[Change]

    @property
    def places(self) -> int:
        return sum(len(change.pieces) - 1 for change in self.changes)

    @property
    def digest(self) -> str:
        """Tells whether the sentences are still those that the translator saw."""
        seen = [(change.sentence.position, change.pieces) for change in self.changes]
        return hashlib.sha256(ascii([self.old, self.new, seen]).encode()).hexdigest()


def _having(job: Job, old: str) -> QuerySet[Sentence]:
    return job.sentences.filter(Q(edit__contains=old) | Q(edit="", suggestion__contains=old))


def _preview(sentences: QuerySet[Sentence], old: str, new: str) -> Preview:
    if not old.strip():
        raise Refused("Type what to replace.")
    # A marker such as [X1X] stands for a tag, so it is passed over whole.
    places, changes = re.compile(f"(?P<old>{re.escape(old)})|{MARKER.pattern}"), []
    for sentence in sentences.defer("outcome_data", "marks_data"):
        text = sentence.translation
        edges = [n for match in places.finditer(text) if match["old"] for n in match.span()]
        pieces = [text[a:b] for a, b in zip([0, *edges[1::2]], [*edges[::2], None], strict=True)]
        replaced = editing.tidied(new.join(pieces))
        if len(replaced) > editing.MAX_EDIT or not replaced:
            raise Refused(f"That would leave sentence {sentence.position + 1} empty or too long.")
        if replaced != text and edges:
            changes.append(Change(sentence, pieces, replaced))
    return Preview(old, new, changes)


def preview(job: Job, old: str, new: str) -> Preview:
    """Raises `Refused`."""
    return _preview(_having(job, old), old, new)


@transaction.atomic
def replace(job: Job, old: str, new: str, digest: str, by: editing.Reviser) -> None:
    """Raises `editing.Conflict` unless it would do just what the preview with `digest` showed."""
    planned = _preview(_having(job, old).select_for_update(), old, new)
    if planned.digest != digest or not planned.changes:
        raise editing.Conflict
    undo = [[c.sentence.position, c.sentence.edit, c.sentence.confirmed] for c in planned.changes]
    for change, record in zip(planned.changes, undo, strict=True):
        editing.write(change.sentence, change.text)
        _save(change.sentence, by)
        record.append(change.text)
    job.replacements.create(old=old, new=new, changes=undo)


@transaction.atomic
def undo(replacement: Replacement, by: editing.Reviser) -> int:
    """Returns how many sentences were left alone, because somebody has changed them since."""
    before = {position: rest for position, *rest in replacement.changes}
    left = 0
    for sentence in replacement.job.sentences.filter(position__in=before).select_for_update():
        edit, confirmed, replaced = before[sentence.position]
        if sentence.translation != replaced or sentence.confirmed:
            left += 1
            continue
        sentence.edit, sentence.confirmed = edit, confirmed
        _save(sentence, by)
    replacement.delete()
    return left


def _save(sentence: Sentence, by: editing.Reviser) -> None:
    # Without a window, so that even the page that asked must show the new text before editing it.
    editing.sign(sentence, editing.Reviser(by.name))
    sentence.save(update_fields=editing.FIELDS)
    reusing.remember(sentence.job, [sentence])
