"""From answers to a settled one, which becomes a context, and the way back.

The caller is in a transaction, and has locked the item.
"""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from expansion.annotation import meanings, passages
from expansion.annotation.models import VOTES, Item, Kind, Refused, Rules
from expansion.core import glossary
from expansion.glossary import contributions, history, review
from expansion.models import Abbreviation, Context, Edit, Expansion

SOURCE = "annotation"

State = Item.State
Status = Expansion.Status


def standing() -> QuerySet[Any]:
    """The settled items, except those whose expansion a curator has since refused or deleted.

    Each has `current`, its expansion's present wording. A merge moves the context, so that leads.
    """
    kept = Expansion.objects.exclude(status__in=Expansion.REFUSED).values("text")
    current = Coalesce(
        Subquery(kept.filter(contexts=OuterRef("context"))),
        Subquery(kept.filter(pk=OuterRef("expansion"))),
    )
    settled = Item.objects.filter(state=State.SETTLED).annotate(current=current)
    return settled.filter(~Q(kind=Kind.EXPANSION) | Q(current__isnull=False))


def reconsider(item: Item, user: User | None) -> None:
    """Give an item the state that its answers call for, after `user` has changed them."""
    votes = list(item.answers.filter(kind__in=VOTES).select_related("expansion").order_by("id"))
    item.votes = len(votes)
    if not item.curator:
        enough = len(votes) >= Rules.get_solo().annotators
        *given, settled = meanings.labels([*votes, item])
        if not (enough and set(given) == {settled}):
            withdraw(item, user, State.DISPUTED if enough else State.OPEN)
            if enough and len(set(given)) == 1 and not is_refused(item, votes[0].meaning):
                settle(item, votes[0].kind, votes[0].meaning, user)
    item.save()


def is_refused(item: Item, wording: str) -> bool:
    """Whether a curator has refused or removed this meaning. Only a curator can bring it back."""
    if not wording:
        return False
    if expansion := meanings.known(item.abbreviation, wording):
        return expansion.status in Expansion.REFUSED
    return any(history.ruled_out([glossary.Expansion(item.abbreviation, wording)]))


def settle(item: Item, kind: str, wording: str, user: User | None) -> None:
    item.state, item.since, item.kind = State.SETTLED, timezone.now(), kind
    if kind == Kind.EXPANSION:
        try:
            _teach(item, wording, user)
        except ValueError as error:
            raise Refused(str(error)) from error
    if item.guess and kind != Kind.UNSURE:
        pairs = [(item.abbreviation, item.guess), (item.abbreviation, item.wording)]
        item.confirmed = kind == Kind.EXPANSION and len(set(meanings.identities(pairs))) == 1
    item.save()


def _teach(item: Item, wording: str, user: User | None) -> None:
    expansion = meanings.known(item.abbreviation, wording)
    if expansion is None:
        expansion, _ = contributions.add_expansion(item.abbreviation, wording, user, source=SOURCE)
    if expansion.status not in Expansion.LIVE:
        item.earlier_status = expansion.status
        with history.recording(user, "An expansion went live with a settled answer") as recorder:
            review.set_status(recorder, [expansion.pk], Status.UNREVIEWED)
    passage = passages.around(item)
    item.expansion, item.wording = expansion, expansion.text
    item.context = contributions.add_context(
        expansion, passage.context(), user, source=SOURCE, origin=passage.origin
    )


def withdraw(item: Item, user: User | None, state: str) -> None:
    """Take back whatever settling did to the glossary, and leave the item in `state`."""
    expansion_id = item.expansion_id
    if item.context_id and (context := Context.objects.filter(pk=item.context_id).first()):
        # A merge may have moved it.
        expansion_id = context.expansion_id
        contributions.withdraw_context(context, user)
    if expansion_id and (expansion := Expansion.objects.filter(pk=expansion_id).first()):
        _let_go(expansion, item, user)
    item.kind = item.wording = item.earlier_status = ""
    item.expansion = item.context = item.confirmed = item.act = None
    item.state, item.since = state, None if state == State.OPEN else timezone.now()
    item.save()


def _let_go(expansion: Expansion, item: Item, user: User | None) -> None:
    others = Item.objects.filter(expansion=expansion).exclude(pk=item.pk)
    if item.earlier_status and expansion.pk == item.expansion_id:
        # The expansion stays live for as long as any settled answer rests on it.
        inherited = others.update(earlier_status=item.earlier_status)
        if not inherited and expansion.status == Status.UNREVIEWED:
            with history.recording(user, "An expansion's settled answer was withdrawn") as recorder:
                review.set_status(recorder, [expansion.pk], item.earlier_status)
    elif expansion.source == SOURCE:
        contributions.withdraw_expansion(expansion, user)


def erase(item: Item) -> None:
    """Withdraw, and leave no trace of an expansion that only this item's text had brought."""
    if item.expansion_id is None:
        return
    ours = Expansion.objects.filter(pk=item.expansion_id, source=SOURCE)
    made = ours.values_list("pk", "abbreviation").first()
    withdraw(item, None, State.OPEN)
    if made and not ours.exists():
        history.erase(Edit.objects.filter(expansion=made[0]))
        Abbreviation.objects.filter(pk=made[1], expansions=None).delete()
        if not Abbreviation.objects.filter(pk=made[1]).exists():
            history.erase(Edit.objects.filter(table="abbreviation", row=made[1]))
