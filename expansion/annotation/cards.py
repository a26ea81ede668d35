"""An item as a page shows it: the passage, and the answers to choose from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from django.contrib.auth.models import User
from more_itertools import unique_everseen

from expansion.annotation import meanings, passages, queue, settling
from expansion.annotation.models import VOTES, Answer, Item, Kind
from expansion.annotation.passages import Passage
from expansion.core import analysis
from expansion.core.text.definitions import find_definitions
from expansion.core.text.mentions import find_mentions
from expansion.glossary import expanding
from expansion.glossary.store import DatabaseGlossary
from expansion.models import Expansion

#: The options that have a number key, and the most that are listed at all.
NUMBERED, MOST_OPTIONS = 9, 100
OWN_WORDINGS = 3


@dataclass(frozen=True)
class Piece:
    text: str
    #: "focus" for the item's mention, "other" for any other, or empty.
    mark: str
    in_sentence: bool


@dataclass
class Option:
    wording: str
    description: str = ""
    #: Why it is offered, where that is not simply the glossary.
    note: str = ""
    #: The ranker's, as it is now.
    confidence: float | None = None
    #: Filled in for a curator only.
    voters: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Card:
    item: Item
    passage: Passage
    pieces: Sequence[Piece]
    options: Sequence[Option]
    #: The mentions that an answer for the whole document would cover.
    namesakes: int
    #: For a curator: who gave each answer that is no expansion.
    voters: dict[str, list[str]] = field(default_factory=dict)

    @property
    def numbered(self) -> Sequence[Option]:
        return self.options[:NUMBERED]

    @property
    def more(self) -> Sequence[Option]:
        return self.options[NUMBERED:]


def for_annotator(item: Item, passage: Passage, user: User) -> Card:
    """It holds nothing that another annotator has said."""
    typed = Answer.objects.filter(user=user, kind=Kind.EXPANSION, item__key=item.key)
    latest = typed.filter(expansion=None).order_by("-time").values_list("wording", flat=True)
    own = [Option(wording, note="You typed this before") for wording in latest[:OWN_WORDINGS]]
    namesakes = queue.waiting_for(user).filter(text=item.text_id, key=item.key).count()
    return Card(item, passage, pieces(item, passage), _options(item, passage, own), namesakes)


def for_curator(item: Item, passage: Passage) -> Card:
    given, voters = [], defaultdict(list)
    votes = item.answers.filter(kind__in=VOTES).select_related("user", "expansion")
    for vote in votes.order_by("time"):
        name = vote.user.get_username() if vote.user else "a former annotator"
        if vote.kind == Kind.EXPANSION:
            given.append(Option(vote.meaning, note=_standing(item, vote.meaning), voters=[name]))
        else:
            voters[vote.kind].append(name)
    options = sorted(_options(item, passage, given), key=lambda option: -len(option.voters))
    namesakes = queue.disputed().filter(text=item.text_id, key=item.key).count()
    return Card(item, passage, pieces(item, passage), options, namesakes, dict(voters))


def _standing(item: Item, wording: str) -> str:
    row = meanings.known(item.abbreviation, wording)
    if row is None:
        removed = settling.is_refused(item, wording)
        return "Deleted or corrected in the glossary" if removed else "Not in the glossary yet"
    return "" if row.status in Expansion.LIVE else f"{row.get_status_display()} in the glossary"


def _options(item: Item, passage: Passage, given: Sequence[Option]) -> list[Option]:
    """Each meaning once. What people have suggested is never beyond the number keys."""
    listed = _glossary_options(item, passage)
    corrected = [Option(item.correction, note="The translator's choice")] if item.correction else []
    offers = [*listed, *corrected, *given]
    names = meanings.identities([(item.abbreviation, option.wording) for option in offers])
    merged: dict[str, Option] = {}
    for name, offer in zip(names, offers, strict=True):
        if (option := merged.setdefault(name, offer)) is not offer:
            option.note = option.note or offer.note
            option.voters += offer.voters
    order = unique_everseen([*names[len(listed) :], *names])
    return [merged[name] for name in order][:MOST_OPTIONS]


def _glossary_options(item: Item, passage: Passage) -> list[Option]:
    confidences = {option.expansion.id: option.confidence for option in _ranking(passage)}
    rows = Expansion.objects.filter(abbreviation__key=item.key, shared=True).exclude(
        status__in=Expansion.REFUSED
    )
    return [
        Option(
            row.text,
            row.description,
            "Proposed from another text" if row.status == Expansion.Status.PROPOSED else "",
            confidences.get(row.pk),
        )
        for row in sorted(rows, key=lambda row: (-confidences.get(row.pk, -1), -row.popularity))
    ]


def _ranking(passage: Passage) -> Sequence[analysis.Option]:
    try:
        found = expanding.expander().expand(passage.text, start=passage.mention.start)
    except ValueError:  # An annotator can mark what the finder takes for no word.
        return ()
    return found.readings[0].options


def pieces(item: Item, passage: Passage) -> list[Piece]:
    """With every mention that is found marked, so that a missed one stands out."""
    text, offset, sentence = passage.text, passage.offset, passage.sentence()
    found = find_mentions(text, DatabaseGlossary(), find_definitions(text))
    queued = Item.objects.filter(text=item.text_id, start__gte=offset, end__lte=offset + len(text))
    spans = [(mention.start, mention.end) for mention in found]
    spans += [(start - offset, end - offset) for start, end in queued.values_list("start", "end")]
    marks = {at: "other" for start, end in spans for at in range(start, end)}
    focus = range(passage.mention.start, passage.mention.end)
    marks |= dict.fromkeys(focus, "focus")
    edges = {0, len(text), sentence.start, sentence.end, focus.start, focus.stop}
    edges |= {at for span in spans for at in span if at not in focus}
    return [
        # A browser drops the CR of a CR LF, which would shift every later offset.
        Piece(text[a:b].replace("\r", " "), marks.get(a, ""), sentence.start <= a < sentence.end)
        for a, b in pairwise(sorted(edges))
    ]


def passages_of(items: Sequence[Item]) -> list[tuple[Item, Passage]]:
    """In the order given, without any that has been deleted meanwhile."""
    rows = Item.objects.filter(pk__in=[item.pk for item in items]).select_related("expansion")
    found = {item.pk: (item, passage) for item, passage in passages.with_passages(rows)}
    return [found[item.pk] for item in items if item.pk in found]
