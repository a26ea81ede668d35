"""The staff's pages for comparing the methods on a parallel text."""

from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from icetea_site.base.tasks import queue
from translation.core import languages
from translation.core import style as styles
from translation.core.evaluation import ParallelText, Report
from translation.engines import registry
from translation.evaluation import charts, evaluating
from translation.models import Evaluation, Preferences, records

ON_A_PAGE = 20


def _engines() -> dict[str, str]:
    return {
        f"{offer.language} {offer.name}": f"{languages.get(offer.language).name}: {offer.label}"
        + (", which sends the text away" if offer.remote else "")
        for offer in registry.offers()
    }


class EvaluationForm(forms.Form):
    source = forms.FileField(label="English text", help_text="Plain text, a sentence a line.")
    reference = forms.FileField(
        label="Reference translation", help_text="A translator's version, line for line."
    )
    documents = forms.FileField(
        label="Document ids (optional)",
        help_text="An id for each line. Lines of one document are one another's context.",
        required=False,
    )
    engine = forms.ChoiceField(label="Language and engine", choices=_engines)
    style = forms.ChoiceField(label="House style", choices=styles.NAMES)

    def clean(self) -> None:
        given = (self.cleaned_data.get(name) for name in ("source", "reference", "documents"))
        files = [file for file in given if file]
        for file in files:
            if file.size > evaluating.MAX_MEGABYTES * 2**20:
                raise forms.ValidationError(
                    f"{file.name} is over the limit of {evaluating.MAX_MEGABYTES} MB. "
                    "The evaluate_translation command takes larger files."
                )
        try:
            if not self.errors:
                self.text = evaluating.read((file.name, file.read()) for file in files)
                evaluating.check_reference(self.text, self.cleaned_data["engine"].split()[0])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def save(self, author: str) -> Evaluation:
        language, engine = self.cleaned_data["engine"].split(" ", 1)
        return Evaluation.objects.create(
            name=self.cleaned_data["source"].name,
            author=author,
            language=language,
            engine=engine,
            style=self.cleaned_data["style"],
            text=records.dump(ParallelText, self.text),
        )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = EvaluationForm(request.POST, request.FILES)
        if form.is_valid():
            evaluation = form.save(request.user.get_username())
            queue.submit(evaluation)
            return redirect(evaluation)
    else:
        form = EvaluationForm(initial={"style": Preferences.get_solo().style})
    paginator = Paginator(Evaluation.objects.defer("text", "report"), ON_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    known = {
        "form": form,
        "page": page,
        "pages": paginator.get_elided_page_range(page.number),
        "megabytes": evaluating.MAX_MEGABYTES,
    }
    return render(request, "evaluation/index.html", known, status=400 if form.errors else 200)


@require_safe
@never_cache
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    evaluation = get_object_or_404(Evaluation.objects.defer("text"), pk=pk)
    known: dict[str, Any] = {"evaluation": evaluation}
    if "HX-Request" in request.headers:
        if not evaluation.active:
            return HttpResponseClientRefresh()
        return render(request, "evaluation/progress.html", known)
    known["language"] = languages.get(evaluation.language)
    if evaluation.report:
        report = records.load(Report, evaluation.report)
        with_terms = request.GET.get("terms") != "off"
        rows = report.rows if with_terms else report.rows_without_terms
        known |= {
            "report": report,
            "with_terms": with_terms,
            "rows": rows,
            "plain": rows[0],
            "default": next(row for row in rows if row.name == "Default"),
            "lines": charts.lines(rows),
        }
    return render(request, "evaluation/show.html", known)


@require_safe
def download(request: HttpRequest, pk: UUID) -> HttpResponse:
    evaluation = get_object_or_404(Evaluation, pk=pk, report__isnull=False)
    attachment = {"Content-Disposition": 'attachment; filename="evaluation.json"'}
    return JsonResponse(evaluation.report, headers=attachment)


@require_POST
def retry(request: HttpRequest, pk: UUID) -> HttpResponse:
    queue.restart(Evaluation.objects.filter(pk=pk, status="failed", report__isnull=True))
    return redirect("evaluation", pk)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    """It also stops the work, whose next step finds its row gone."""
    Evaluation.objects.filter(pk=pk).delete()
    return redirect("evaluations")
