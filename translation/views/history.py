"""The list of a translator's jobs, and deleting one."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from more_itertools import map_reduce, unique_everseen

from translation.jobs import sharing
from translation.models import Share
from translation.views.owners import own_job, owner_of

TEXTS_ON_A_PAGE = 30


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    """A row for each text: its latest version, with the earlier ones folded under it."""
    owner = owner_of(request)
    found = owner.readable()
    if query := request.GET.get("q", "").replace("\0", "").strip()[:200]:
        found = found.filter(Q(text__icontains=query) | Q(title__icontains=query))
    texts = found.values("series").annotate(latest=Max("created")).order_by("-latest")
    page = Paginator(texts, TEXTS_ON_A_PAGE).get_page(request.GET.get("page"))
    shown = found.filter(series__in=[text["series"] for text in page]).defer("text")
    jobs = shown.select_related("owner").prefetch_related("parts")
    shares = list(unique_everseen(owner.shares().defer("sketch"), lambda share: share.series))
    own = set(owner.jobs().values_list("series", flat=True))
    known = {
        "texts": map_reduce(jobs, lambda job: job.series).values(),
        "page": page,
        "pages": page.paginator.get_elided_page_range(page.number),
        "q": query,
        "own": own,
        "shared": {share.series for share in shares},
        "left_shared": [share for share in shares if share.series not in own],
    }
    return render(request, "translation/history.html", known)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    """For a shared text, the owner is first asked whether to withdraw it too."""
    job = own_job(request, pk)
    shares = sharing.of_versions(job.series)
    if request.method != "POST":
        known = {"job": job, "shares": shares, "stakes": sharing.stakes(shares)}
        return render(request, "translation/delete.html", known)
    sharing.withdraw(shares if "withdraw" in request.POST else ())
    job.delete()
    if Share.objects.filter(pk__in=[share.pk for share in shares]).exists():
        messages.success(request, "The translation is deleted. Its text is still shared.")
    else:
        messages.success(request, "The translation and its text are deleted.")
    return redirect("history")
