"""What a translator does to one sentence: edit it, confirm it, or use another candidate."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction

from translation.core import checks, languages, recurring
from translation.core.checks.catalogue import NO_TRANSLATION, OUTDATED
from translation.core.marks import Mark
from translation.core.results import Problem
from translation.jobs import queueing, reusing
from translation.models import Sentence, records
from translation.pipeline.admission import Refused

Origin = Sentence.Origin
MAX_EDIT = 20_000
#: What a person's change can touch.
FIELDS = (
    *("edit", "confirmed", "picked", "suggestion", "displaced", "outdated_data", "flagged"),
    *("origin", "revision", "reviser", "window"),
)


@dataclass(frozen=True)
class Reviser:
    name: str = ""
    #: A random name for their open page. Its own earlier changes never conflict with it.
    window: str = ""
    #: The sentence's revision when they last saw it; None to change it whatever it now says.
    seen: int | None = None


ANYONE = Reviser()


class Conflict(Exception):
    """Somebody else changed the sentence meanwhile, so nothing was saved."""


@contextmanager
def changing(sentence: Sentence, by: Reviser, wanted: str | None = None) -> Iterator[None]:
    """Lock the sentence and read it again, then save it. Raises `Conflict`."""
    with transaction.atomic():
        job = sentence.job
        sentence.refresh_from_db(from_queryset=Sentence.objects.select_for_update())
        sentence.job = job
        for cached in ("unit", "marks", "outcome"):
            vars(sentence).pop(cached, None)
        unseen = by.seen not in (None, sentence.revision) and (
            not by.window or by.window != sentence.window
        )
        if unseen and wanted != sentence.translation:
            raise Conflict
        yield
        sign(sentence, by)
        sentence.save(update_fields=FIELDS)
        pass_on(sentence)


def pass_on(sentence: Sentence) -> None:
    """Give a saved change to the memory, and to the places where the job repeats the sentence."""
    job = sentence.job
    reusing.remember(job, [sentence])
    repeats = list(job.sentences.filter(position__in=reusing.repeats(sentence)).select_for_update())
    filled, parts = reusing.fill(job, repeats), []
    for other in repeats:
        if other.origin == Origin.MEMORY and other not in filled:
            # The edit that it had came from has been withdrawn.
            other.origin, other.translated = Origin.ENGINE, None
            parts.append(other.part_id)
        other.flagged = bool(problems(other))
        other.save(update_fields=(*reusing.FILLED, "flagged"))
    queueing.resume(job, list(dict.fromkeys(parts)))


def sign(sentence: Sentence, by: Reviser) -> None:
    """Finish a change that is not saved yet."""
    sentence.revision += 1
    sentence.reviser, sentence.window = by.name, by.window
    sentence.flagged = bool(problems(sentence))


def tidied(text: str) -> str:
    return recurring.single_spaced(text.replace("\0", ""))


def edit(sentence: Sentence, text: str, by: Reviser = ANYONE, *, confirm: bool = False) -> None:
    """An empty text withdraws the edit. Raises `Conflict` and `Refused`."""
    text = tidied(text)
    if len(text) > MAX_EDIT:
        raise Refused(f"A sentence may have up to {MAX_EDIT:,} characters.")
    with changing(sentence, by, text):
        write(sentence, text, confirm=confirm)


def write(sentence: Sentence, text: str, *, confirm: bool = False) -> None:
    """Give the sentence a wording, without saving it."""
    if not text and sentence.edit:
        sentence.displaced = sentence.edit
    sentence.confirmed = confirm and bool(text)
    # The memory's suggestion may be this very edit, from an earlier version that can be deleted.
    own = sentence.confirmed or (sentence.edit and sentence.origin == Origin.MEMORY)
    sentence.edit = text if own or text != sentence.suggestion else ""
    # A person has looked at it again, so a meaning is outdated only if its term is still there.
    held = [] if confirm else [m for m in sentence.outdated if _has_term(sentence, m)]
    sentence.outdated_data = records.dump(list[Mark], held if sentence.edit else [])


def pick(sentence: Sentence, method: str, by: Reviser = ANYONE) -> None:
    """Use a method's candidate. An edit that it takes the place of can be restored."""
    with changing(sentence, by):
        outcome = sentence.outcome if sentence.translated else None
        texts = {c.method: c.text for c in outcome.candidates if c.text} if outcome else {}
        if outcome is None or method not in texts:
            raise Refused("This sentence has no such candidate.")
        if sentence.edit not in ("", *texts.values()):
            sentence.displaced = sentence.edit
        sentence.picked, sentence.suggestion = method, texts[method]
        sentence.origin = Origin.ENGINE
        sentence.edit, sentence.confirmed, sentence.outdated_data = "", False, []


def take(sentence: Sentence, text: str, by: Reviser = ANYONE) -> None:
    """Start from a remembered translation. An edit that it takes the place of can be restored."""
    with changing(sentence, by):
        sentence.displaced = (
            sentence.edit if sentence.edit not in ("", text) else sentence.displaced
        )
        sentence.outdated_data = []
        write(sentence, text)


def restore(sentence: Sentence, by: Reviser = ANYONE) -> None:
    """Bring the displaced edit back. A newer edit changes places with it."""
    with changing(sentence, by):
        if sentence.displaced:
            sentence.edit, sentence.displaced = sentence.displaced, sentence.edit
            sentence.confirmed = False


def _has_term(sentence: Sentence, mark: Mark) -> bool:
    return bool(languages.get(sentence.job.language).find(mark.term, sentence.translation))


def note_changed_meanings(sentence: Sentence, before: Sequence[Mark], moved: int = 0) -> None:
    """Mark a person's wording that was written for other meanings than the sentence now has.

    It is not marked for a meaning whose new term it has already. `moved` is how many characters
    the sentence has moved in its text.
    """
    now = {mark.start: mark for mark in records.load(list[Mark], sentence.marks_data)}
    written_for = {mark.start: mark for mark in sentence.outdated}
    outdated = []
    for old, new in ((m, now[m.start + moved]) for m in before if m.start + moved in now):
        first = replace(written_for.get(old.start, old), start=new.start, alternatives=())
        changed = (first.meaning, first.term) != (new.meaning, new.term)
        if (
            changed
            and sentence.translation
            and (_has_term(sentence, first) or not _has_term(sentence, new))
        ):
            outdated.append(first)
    sentence.outdated_data = records.dump(list[Mark], outdated)
    sentence.confirmed &= not outdated
    sentence.flagged = bool(problems(sentence))


def problems(sentence: Sentence) -> list[Problem]:
    """What is wrong with the translation in use, whoever wrote it."""
    found = [OUTDATED(mark.abbreviation, _meaning(mark)) for mark in sentence.outdated]
    if sentence.edit or sentence.origin == Origin.MEMORY:
        return found + checks.check_edit(sentence.unit, sentence.translation, sentence.job.language)
    if sentence.failure:
        return [NO_TRANSLATION(sentence.failure)]
    candidate = sentence.candidate
    return [*found, *(candidate.problems if candidate else ())]


def _meaning(mark: Mark) -> str:
    term = f" ({mark.term})" if mark.term else ""
    return f"“{mark.expansion}”{term}" if mark.expansion else "nothing known"
