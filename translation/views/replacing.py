"""Search and replace on a job's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from translation.core import languages
from translation.jobs import editing, replacing
from translation.views import context
from translation.views.owners import revisable_job, reviser_of
from translation.views.results import whole_result

MOST_SHOWN, MAX_CHARACTERS = 200, 500


@require_POST
@context.showing_refusals
def replace(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Shows a preview, and replaces once the request has that preview's digest."""
    job, changed = revisable_job(request, pk), False
    old, new = (request.POST.get(name, "").replace("\0", "") for name in ("old", "new"))
    if max(len(old), len(new)) > MAX_CHARACTERS:
        return context.refusal(f"Each of the two may have up to {MAX_CHARACTERS} characters.")
    if digest := request.POST.get("digest"):
        try:
            replacing.replace(job, old, new, digest, reviser_of(request))
            return whole_result(request, job)
        except editing.Conflict:
            changed = True
    preview = replacing.preview(job, old, new)
    known = {"job": job, "target": languages.get(job.language), "preview": preview}
    more = {"shown": preview.changes[:MOST_SHOWN], "changed": changed}
    return render(request, "translation/parts/preview.html", known | more)


@require_POST
def undo(request: HttpRequest, pk: UUID, number: int) -> HttpResponse:
    job = revisable_job(request, pk)
    left = replacing.undo(get_object_or_404(job.replacements, pk=number), reviser_of(request))
    but = f", except in {left} sentence{pluralize(left)} changed since" if left else ""
    return whole_result(request, job, said=f"The replacement is undone{but}.")
