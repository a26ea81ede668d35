"""A translator's corrections help their own later jobs, and nobody else's."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Q

from expansion.core.analysis import Analysis, Choice, Reading
from expansion.core.glossary import key
from expansion.core.text.words import content_words
from translation.core.options import Options
from translation.jobs.owners import Owner
from translation.models import Correction, Job
from translation.pipeline import translating

#: The characters on each side of a mention whose words are its context.
REACH = 150
MOST_WORDS, MOST_RECALLED = 200, 2000
#: With this share of its words in common, a mention is taken to be in the same context again.
SAME_CONTEXT = 1 / 3
#: In another context, the ranker's answer stands from this confidence.
CERTAIN = 0.95


def _context(text: str, reading: Reading) -> set[str]:
    start, end = reading.mention.start, reading.mention.end
    return set(content_words(f"{text[max(start - REACH, 0) : start]} {text[end : end + REACH]}"))


def remember(job: Job, analysis: Analysis, keys: Collection[str]) -> None:
    """Note the choices that the analysis has for these abbreviations, in place of earlier ones."""
    job.corrections.filter(key__in=keys).delete()
    contexts: dict[tuple[str, str], set[str]] = defaultdict(set)
    for reading in () if job.confidential else analysis.readings:
        short = key(reading.mention.abbreviation)
        if reading.basis == "chosen" and reading.expansion and short in keys:
            words = contexts[short, reading.expansion.text]
            words |= _context(analysis.text, reading) if len(words) < MOST_WORDS else set()
    Correction.objects.bulk_create(
        Correction(job=job, key=short[:100], expansion=expansion, words=" ".join(sorted(words)))
        for (short, expansion), words in contexts.items()
    )


def recall(analysis: Analysis, owner: Owner, options: Options) -> list[Choice]:
    """Earlier choices for the mentions that the text does not define. One client's stay theirs."""
    open_readings = [r for r in analysis.readings if r.basis in ("inferred", "unknown")]
    rows = Correction.objects.filter(
        job__in=owner.jobs().filter(
            Q(glossary__in=("", options.client)) | Q(glossary__startswith=f"{options.client}|")
        ),
        key__in={key(reading.mention.abbreviation) for reading in open_readings},
    )
    earlier = defaultdict(list)
    for row in rows.order_by("-pk")[:MOST_RECALLED]:
        earlier[row.key].append((row.expansion, set(row.words.split())))
    choices = []
    for reading in open_readings:
        mention, ranked = reading.mention, reading.expansion
        if not (made := earlier.get(key(mention.abbreviation))):
            continue
        context = _context(analysis.text, reading)
        shared = [len(context & words) / (len(context) or 1) for _, words in made]
        wording = made[shared.index(max(shared))][0]
        if ranked and (options.client in ranked.glossaries and ranked.text != wording):
            continue
        agrees = ranked and ranked.text == wording and not reading.doubtful
        if not agrees and (max(shared) >= SAME_CONTEXT or reading.confidence < CERTAIN):
            choices.append(Choice(mention.abbreviation, wording, mention.start))
    return choices


def apply(
    analysis: Analysis, choices: Sequence[Choice], recalled: Sequence[Choice], options: Options
) -> tuple[Analysis, set[int]]:
    """The analysis with both kinds of choice, and the offsets at which a recalled one holds."""
    taken = {(key(choice.abbreviation), choice.start) for choice in choices}
    holding = [
        choice
        for choice in recalled
        if taken.isdisjoint((key(choice.abbreviation), start) for start in (None, choice.start))
    ]
    starts = {choice.start for choice in holding if choice.start is not None}
    return translating.choose(analysis, [*holding, *choices], options), starts
