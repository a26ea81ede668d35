"""The report on a text's abbreviations, before it is translated and after."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from expansion.core import consistency
from expansion.core.spelled import abbreviations_only
from translation.views import context
from translation.views.drafts import Draft
from translation.views.forms import DraftForm


@require_POST
@context.showing_refusals
def draft_report(request: HttpRequest) -> HttpResponse:
    draft = Draft.sent(request, DraftForm(request.POST))
    analysis, _ = draft.analysis(draft.choices)
    remarks = context.placed(
        consistency.review(abbreviations_only(analysis)), [s.start for s in analysis.sentences]
    )
    return render(request, "translation/parts/remarks.html", {"remarks": remarks})
