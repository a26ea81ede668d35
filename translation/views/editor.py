"""The editor: highlighting a text, and asking for its translation."""

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from expansion.glossary.expanding import expander
from icetea_site.base import storage
from translation import jobs
from translation.jobs import uploads
from translation.models import Job, Preferences
from translation.pipeline import admission
from translation.views import context, owners
from translation.views.drafts import Draft
from translation.views.forms import DraftForm

WITHDRAWN = "This text was shared before. It is now withdrawn, with all that was learned from it."


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    owner = owners.new_or_known_owner(request)
    if request.method != "POST":
        site = Preferences.get_solo()
        known = context.page(
            request, DraftForm(initial={"style": site.style, "shared": site.share})
        )
        # Already now, or the two requests of a double click would each be a new visitor.
        return owners.remember(owner, render(request, "translation/page.html", known))
    form, shares = DraftForm(request.POST), owner.shares().count()
    try:
        job = _create(request, form, owner)
    except (admission.Refused, OperationalError) as fault:
        error = storage.explain(fault) or fault
        typed = {name: request.POST.get(name, "") for name in ("text", "choices")}
        kept = {**typed, "previous": request.POST.get("job", ""), "error": error}
        return render(
            request, "translation/page.html", context.page(request, form) | kept, status=400
        )
    if job.confidential and owner.shares().count() < shares:
        messages.success(request, WITHDRAWN)
    return owners.remember(owner, redirect(job))


def _create(request: HttpRequest, form: DraftForm, owner: jobs.Owner) -> Job:
    if not form.is_valid():
        raise admission.Refused(form.first_error)
    data, shared = form.cleaned_data, form.cleaned_data["shared"]
    if isinstance(file := request.FILES.get("file"), UploadedFile):
        return uploads.create(file, form.options, owner, shared=shared, clicked=True)
    previous, choices = owner.jobs().filter(pk=data["job"]).first(), data["choices"] or ()
    return jobs.create(
        data["text"], form.options, owner, choices, previous, shared=shared, clicked=True
    )


@require_POST
@context.showing_refusals
def highlight(request: HttpRequest) -> HttpResponse:
    draft = Draft.sent(request, DraftForm(request.POST))
    ranker = draft.options.ranker
    known = context.draft(draft.text, draft.marks(draft.choices), draft.choices, ranker)
    notices = expander().expand("", ranker=ranker).notices
    return render(request, "translation/swaps/highlight.html", known | {"notices": notices})
