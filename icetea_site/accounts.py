"""A user's own page: API keys and password."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from icetea_site.admin_site import may_use_admin
from icetea_site.base.access import may_translate
from icetea_site.base.roles import ANNOTATE, TRANSLATE
from icetea_site.models import ApiKey

MAX_KEYS = 20
#: Where the session holds a new key until the next page has shown it.
NEW_KEY = "new_key"


class KeyForm(forms.Form):
    name = forms.CharField(max_length=100)


def landing(request: HttpRequest) -> HttpResponse:
    """Leads to the work that the user's role allows."""
    if may_translate(request):
        return redirect("home")
    if request.user.has_perm(ANNOTATE):
        return redirect("annotation:annotate")
    return redirect("admin:index" if may_use_admin(request.user) else "account")


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = KeyForm(request.POST or None)
    if form.is_bound and not user.has_perm(TRANSLATE):
        raise PermissionDenied
    if form.is_valid():
        _make_key(request, user, form.cleaned_data["name"])
        # A redirect, so that reloading the page does not send the form again.
        return redirect("account")
    known = {"form": form, "secret": request.session.pop(NEW_KEY, ""), "keys": user.api_keys.all()}
    return render(request, "accounts/account.html", known)


@transaction.atomic
def _make_key(request: HttpRequest, user: User, name: str) -> None:
    # The lock makes the second request of a double click wait, and then see the first one's key.
    User.objects.select_for_update().get(pk=user.pk)
    live = user.api_keys.filter(revoked=False)
    if live.filter(name=name).exists():
        messages.warning(request, f"You have a key named “{name}”, so no second one was made.")
    elif live.count() >= MAX_KEYS:
        messages.error(request, f"You have {MAX_KEYS} keys, which is the limit. Revoke one.")
    else:
        request.session[NEW_KEY] = ApiKey.issue(user, name)
        request.session.save()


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
