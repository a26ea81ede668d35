"""One mention at a time, for an annotator and for a curator who adjudicates.

Every act is answered with the user's next cards, which the page holds ready.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from expansion.annotation import adjudicating, annotating, cards, figures, passages, queue
from expansion.annotation.forms import AnswerForm, MissedForm
from expansion.annotation.models import VOTES, Answer, Gone, Item, Kind, Refused

View = Callable[..., HttpResponseBase]
PAGE, CARDS = "annotation/deck.html", "annotation/parts/cards.html"


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def refusing(view: View) -> View:
    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except Refused as error:
            status = 410 if isinstance(error, Gone) else 400
            return HttpResponse(str(error), status=status, content_type="text/plain; charset=utf-8")

    return wrapped


def _leading(first: Item | None, items: Sequence[Item]) -> list[Item]:
    return [first, *(item for item in items if item != first)] if first else list(items)


def _today() -> datetime:
    return figures.start_of(timezone.localdate())


def _annotators_deck(user: User, first: Item | None = None, said: str = "") -> dict[str, Any]:
    items = cards.passages_of(_leading(first, queue.hand(user)))
    return {
        "cards": [cards.for_annotator(item, passage, user) for item, passage in items],
        "first": first,
        "said": said,
        "done": Answer.objects.filter(user=user, kind__in=VOTES, time__gte=_today()).count(),
        "left": queue.count_waiting(user),
        "skipped": queue.skipped(user).count(),
    }


def _curators_deck(user: User, first: Item | None = None, said: str = "") -> dict[str, Any]:
    items = cards.passages_of(_leading(first, list(queue.disputed()[: queue.HAND])))
    ruled = Item.objects.filter(state=Item.State.SETTLED, curator=user.get_username())
    return {
        "adjudicating": True,
        "cards": [cards.for_curator(item, passage) for item, passage in items],
        "first": first,
        "said": said,
        "done": ruled.filter(since__gte=_today()).count(),
        "left": queue.disputed().count(),
    }


def _receipt(answer: dict[str, Any], count: int) -> str:
    mentions = f"{count} mention{pluralize(count)}"
    if answer["kind"] == Kind.SKIP:
        return f"Skipped {mentions}."
    return f"Saved for {mentions}: {answer['wording'] or Kind(answer['kind']).label.lower()}"


@require_safe
@never_cache
def annotate(request: HttpRequest) -> HttpResponse:
    queue.release(user_of(request))
    return render(request, PAGE, _annotators_deck(user_of(request)))


@require_POST
def next_cards(request: HttpRequest) -> HttpResponse:
    return render(request, CARDS, _annotators_deck(user_of(request)))


@require_POST
@refusing
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    user, given = user_of(request), AnswerForm(request.POST).checked()
    count = annotating.answer(user, pk, **given)
    return render(request, CARDS, _annotators_deck(user, said=_receipt(given, count)))


@require_POST
@refusing
def undo(request: HttpRequest) -> HttpResponse:
    item = annotating.undo(user_of(request))
    said = "Your answer is undone." if item else "Your mark is undone."
    return render(request, CARDS, _annotators_deck(user_of(request), item, said))


@require_POST
@refusing
def mark(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    item = annotating.mark_missed(user, pk, **MissedForm(request.POST).checked())
    said = f"Marked {item.abbreviation}. What does it mean?"
    return render(request, CARDS, _annotators_deck(user, item, said))


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    queue.release(user_of(request))
    return HttpResponse(status=204)


@require_POST
def bring_back(request: HttpRequest) -> HttpResponse:
    annotating.bring_back_skipped(user_of(request))
    return redirect("annotation:annotate")


@require_safe
@never_cache
@refusing
def wider(request: HttpRequest, pk: int) -> HttpResponse:
    item = get_object_or_404(Item, pk=pk)
    passage = passages.around(item, passages.FAR)
    known = {"passage": passage, "pieces": cards.pieces(item, passage)}
    return render(request, "annotation/parts/passage.html", known)


@require_safe
@never_cache
def adjudicate(request: HttpRequest) -> HttpResponse:
    return render(request, PAGE, _curators_deck(user_of(request)))


@require_POST
def next_disputes(request: HttpRequest) -> HttpResponse:
    return render(request, CARDS, _curators_deck(user_of(request)))


@require_POST
@refusing
def rule(request: HttpRequest, pk: int) -> HttpResponse:
    user, given = user_of(request), AnswerForm(request.POST).checked()
    count = adjudicating.rule(user, pk, **given)
    return render(request, CARDS, _curators_deck(user, said=_receipt(given, count)))


@require_POST
@refusing
def undo_ruling(request: HttpRequest) -> HttpResponse:
    item = adjudicating.undo(user_of(request))
    return render(request, CARDS, _curators_deck(user_of(request), item, "Your ruling is undone."))
