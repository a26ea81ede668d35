"""Letting others see a job, and taking that back."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from translation.jobs import owners, sharing
from translation.models import Colleague
from translation.pipeline import admission
from translation.views.owners import own_job, owner_of


@require_POST
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = own_job(request, pk)
    try:
        sharing.share(job)
        messages.success(request, "Thank you. Annotators and curators can now read this text.")
    except admission.Refused as error:
        messages.error(request, str(error))
    return redirect(job)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def withdraw(request: HttpRequest, number: int) -> HttpResponse:
    """Says first what goes with the text."""
    share = owner_of(request).shares().filter(pk=number).first()
    if share is None:
        messages.info(request, "That text is not shared.")
        return redirect("history")
    shares = sharing.of_versions(share.series)
    if request.method != "POST":
        known = {"share": share, "stakes": sharing.stakes(shares)}
        return render(request, "translation/withdraw.html", known)
    sharing.withdraw(shares)
    messages.success(request, "The text is withdrawn. Annotators and curators no longer have it.")
    return redirect(owner_of(request).jobs().filter(series=share.series).first() or "history")


@require_POST
def invite(request: HttpRequest, pk: UUID) -> HttpResponse:
    job, name = own_job(request, pk), request.POST.get("name", "").replace("\0", "")[:150]
    try:
        owners.invite(job, name, may_revise=request.POST.get("right") == "revise")
        messages.success(request, f"{name} now finds this translation in their History.")
    except admission.Refused as error:
        messages.error(request, str(error))
    return redirect(job)


@require_POST
def dismiss(request: HttpRequest, pk: UUID, number: int) -> HttpResponse:
    """From the text's versions in all languages, or the colleague could go on reading one."""
    job = own_job(request, pk)
    user = get_object_or_404(job.colleagues, pk=number).user
    versions = owner_of(request).jobs().filter(Q(series=job.series) | Q(text=job.text))
    Colleague.objects.filter(job__in=versions, user=user).delete()
    messages.success(request, f"{user.get_username()} can no longer open this translation.")
    return redirect(job)
