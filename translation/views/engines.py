"""The note on the engine under the editor: which it is, and adding one that is missing."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from icetea_site.base.access import is_open
from icetea_site.base.roles import INSTALL
from translation.core import languages, lm
from translation.engines import background, registry
from translation.models.engines import COMPACT, Installation
from translation.views.forms import ALWAYS_LISTED, DraftForm

_MOST_NAMES = 3


def note(request: HttpRequest, form: DraftForm) -> dict[str, Any]:
    offers = [offer for offer in registry.offers() if offer.language == form.target]
    offer = next((o for o in offers if o.name == form["engine"].value()), next(iter(offers), None))
    language = languages.get(form.target)
    task = Installation.objects.filter(source=form.target).first()
    # A second try after a failure that was reported shows only once it gets somewhere.
    news = task if task and not task.told else None
    notes = registry.notes(offer.name, offer.language) if offer else []
    if offer and offer.gist_only and news and news.active:
        notes = []
    if offer and not lm.available(form.target, settings.HOME):
        notes.append(
            f"{language.name} has no language model, so candidates are judged by the checks alone. "
            f"To make one, run: ./run estimate_lm {form.target} FILE"
        )
    known = {"form": form, "language": language, "offer": offer, "engine_notes": notes}
    known |= {"task": news, "may_install": _may_install(request)}
    if not offer:
        known["administrators"] = User.objects.with_perm(
            INSTALL, backend="django.contrib.auth.backends.ModelBackend"
        ).order_by("pk")[:_MOST_NAMES]
    return known


def _may_install(request: HttpRequest) -> bool:
    """Someone who needs no account is alone on their own machine."""
    return is_open(request) or request.user.has_perm(INSTALL)


def _swapped(request: HttpRequest, form: DraftForm, **more: Any) -> HttpResponse:
    return render(request, "translation/swaps/engines.html", note(request, form) | more)


@require_GET
def show(request: HttpRequest) -> HttpResponse:
    return _swapped(request, DraftForm(request.GET))


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    form = DraftForm(request.POST)
    if not _may_install(request):
        refusal = "Only an administrator can add a language."
        return HttpResponse(refusal, status=403, content_type="text/plain")
    if form.target in ALWAYS_LISTED and not form.engines:
        background.start(form.target)
    return _swapped(request, form)


@require_POST
def watch(request: HttpRequest) -> HttpResponse:
    """The progress of the language's installation, and then once how it ended."""
    form = DraftForm(request.POST)
    task = Installation.objects.filter(source=form.target).first()
    if task and task.active:
        return render(request, "translation/parts/installing.html", {"task": task})
    if task:
        Installation.objects.filter(pk=task.pk).update(told=True)
    # An open page moves to the new engine, but never to a remote default: nobody asked for that.
    # A job's page stays with the engine of its translation.
    if request.POST.get("engine") == COMPACT and not request.POST.get("job"):
        here = (o.name for o in registry.offers() if o.language == form.target and not o.remote)
        form = DraftForm({"language": form.target, "engine": next(here, COMPACT)})
    response = _swapped(request, form, ended=task)
    response["HX-Reswap"] = "none"
    return response
