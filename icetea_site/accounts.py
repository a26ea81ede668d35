"""A user's own page: API keys and password."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from icetea_site.base.access import is_open
from icetea_site.base.roles import ANNOTATE, TRANSLATE
from icetea_site.models import ApiKey

MAX_KEYS = 20


class KeyForm(forms.Form):
    name = forms.CharField(max_length=100)


@login_required
def landing(request: HttpRequest) -> HttpResponse:
    """Where a login leads: to the work that the user's role allows."""
    if request.user.has_perm(TRANSLATE):
        return redirect("home")
    if request.user.has_perm(ANNOTATE):
        return redirect("annotation:annotate")
    return redirect("home" if is_open(request) else "account")


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form, secret = KeyForm(request.POST or None), ""
    if form.is_valid():
        if user.api_keys.filter(revoked=False).count() >= MAX_KEYS:
            form.add_error("name", f"You have {MAX_KEYS} keys, which is the limit. Revoke one.")
        else:
            secret = ApiKey.issue(user, form.cleaned_data["name"])
    known = {"form": form, "secret": secret, "keys": user.api_keys.all()}
    return render(request, "accounts/account.html", known)


@login_required
@require_POST
def revoke_key(request: HttpRequest, pk: int) -> HttpResponse:
    key = get_object_or_404(ApiKey, pk=pk, user=request.user)
    key.revoked = True
    key.save(update_fields=["revoked"])
    messages.success(request, f"The key “{key.name}” is revoked.")
    return redirect("account")


class ChangePassword(SuccessMessageMixin[forms.Form], PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."
