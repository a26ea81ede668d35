"""A translator's memories: looking through them, deleting from them, and TMX both ways."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from expansion.glossary.expanding import glossary_names
from expansion.models import Glossary
from icetea_site.base import storage
from translation.documents.bilingual import TMX_MEDIA_TYPE
from translation.jobs import Owner
from translation.memory import tmx
from translation.models import Memory, Remembered
from translation.views import owners

SENTENCES_ON_A_PAGE = 50


def _visible(owner: Owner) -> QuerySet[Memory]:
    return Memory.objects.filter(Q(pk__in=owner.memories()) | Q(shared=True))


def _about(memory: Memory, owner: Owner) -> dict[str, Any]:
    own = owner.memories().filter(pk=memory.pk).exists()
    entries = memory.entries.all() if own else memory.entries.filter(confidential=False)
    sizes = entries.values_list("language").annotate(Count("id")).order_by("language")
    return {"memory": memory, "own": own, "entries": entries, "sizes": list(sizes)}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def memories(request: HttpRequest) -> HttpResponse:
    owner, error = owners.new_or_known_owner(request), ""
    if request.method == "POST":
        try:
            messages.success(request, _import(request, owner))
            return owners.remember(owner, redirect("memories"))
        except tmx.TmxError as fault:
            error = f"Nothing was imported. {fault}"
    rows = [_about(memory, owner) for memory in _visible(owner).select_related("owner")]
    known = {
        "rows": sorted((row for row in rows if row["sizes"]), key=lambda row: str(row["memory"])),
        "glossaries": glossary_names(),
        "megabytes": tmx.MAX_MEGABYTES,
        "error": error,
    }
    page = render(request, "translation/memories.html", known, status=400 if error else 200)
    return owners.remember(owner, page)


def _import(request: HttpRequest, owner: Owner) -> str:
    file, name = request.FILES.get("file"), request.POST.get("client", "").replace("\0", "")
    client = Glossary.objects.filter(name=name).first()
    if not isinstance(file, UploadedFile):
        raise tmx.TmxError("Choose a TMX file.")
    if name and client is None:
        raise tmx.TmxError(f"There is no glossary named “{name}”.")
    pairs, unused = tmx.read(file.read(tmx.MAX_MEGABYTES * 2**20 + 1))
    added = tmx.store(pairs, owner.memory(client.pk if client else None))
    return (
        f"Sentences imported: {added:,}."
        + f" Already there: {len(pairs) - added:,}." * (added < len(pairs))
        + f" Left out, for want of English or of a translation: {unused:,}." * bool(unused)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def memory(request: HttpRequest, pk: UUID) -> HttpResponse:
    owner = owners.owner_of(request)
    if request.method == "POST":
        return _delete(request, get_object_or_404(owner.memories(), pk=pk))
    known = _about(get_object_or_404(_visible(owner), pk=pk), owner)
    entries: QuerySet[Remembered] = known["entries"].order_by("-id")
    if query := request.GET.get("q", "").replace("\0", "").strip()[:200]:
        entries = entries.filter(Q(source__icontains=query) | Q(target__icontains=query))
    page = Paginator(entries, SENTENCES_ON_A_PAGE).get_page(request.GET.get("page"))
    pages = page.paginator.get_elided_page_range(page.number)
    known |= {"page": page, "pages": pages, "q": query}
    return render(request, "translation/memory.html", known)


def _delete(request: HttpRequest, memory: Memory) -> HttpResponse:
    number = request.POST.get("entry", "")[:18]
    if everything := "everything" in request.POST:
        memory.delete()
    elif entry := memory.entries.filter(pk=int(number) if number.isdecimal() else 0).first():
        # Each version of a job holds its own copy of an edit.
        same = {name: getattr(entry, name) for name in ("digest", "language", "target")}
        memory.entries.filter(**same).delete()
    storage.scrub()
    messages.success(request, "Deleted from the memory. Your translations are as they were.")
    return redirect("memories" if everything else request.get_full_path())


@require_safe
def export(request: HttpRequest, pk: UUID, language: str) -> HttpResponse:
    owner = owners.owner_of(request)
    known = _about(found := get_object_or_404(_visible(owner), pk=pk), owner)
    name = content_disposition_header(True, f"{found.client_name}.{language}.tmx")
    data = tmx.write(known["entries"], language)
    return HttpResponse(data, TMX_MEDIA_TYPE, headers={"Content-Disposition": name})
