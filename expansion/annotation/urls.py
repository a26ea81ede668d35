from django.contrib.auth.decorators import login_required, permission_required
from django.urls import URLPattern, path

from expansion.annotation.views import deck, overview, texts
from icetea_site.base.roles import ADJUDICATE, ANNOTATE

app_name = "annotation"

ITEM = "mentions/<int:pk>/"


def _for(permission: str, *routes: tuple[str, deck.View, str]) -> list[URLPattern]:
    """These need a login even on an open site, since an answer needs an author."""
    guard = permission_required(permission, raise_exception=True)
    return [path(route, login_required(guard(view)), name=name) for route, view, name in routes]


urlpatterns = [
    *_for(
        ANNOTATE,
        ("", deck.annotate, "annotate"),
        ("next/", deck.next_cards, "next"),
        ("undo/", deck.undo, "undo"),
        ("leave/", deck.leave, "leave"),
        ("skipped/", deck.bring_back, "bring-back"),
        (f"{ITEM}answer/", deck.answer, "answer"),
        (f"{ITEM}mark/", deck.mark, "mark"),
        (f"{ITEM}passage/", deck.wider, "wider"),
        ("dashboard/", overview.dashboard, "dashboard"),
    ),
    *_for(
        ADJUDICATE,
        ("adjudicate/", deck.adjudicate, "adjudicate"),
        ("adjudicate/next/", deck.next_disputes, "next-disputes"),
        ("adjudicate/undo/", deck.undo_ruling, "undo-ruling"),
        (f"{ITEM}rule/", deck.rule, "rule"),
        (f"{ITEM}withdraw/", overview.withdraw, "withdraw"),
        ("settled/", overview.settled, "settled"),
        ("settled/download/", overview.download, "download"),
        ("texts/", texts.added, "texts"),
        ("texts/<uuid:pk>/delete/", texts.delete_upload, "delete-upload"),
        ("shared/", texts.shared, "shared"),
        ("shared/<int:pk>/", texts.withdraw_text, "withdraw-text"),
        ("rules/", overview.set_rules, "rules"),
    ),
]
