"""The pages that import and export."""

from datetime import timedelta
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.http import content_disposition_header

from expansion.admin import base
from expansion.admin.forms import LimitedFileField
from expansion.glossary import chores, exchange, history
from expansion.models import Expansion, Glossary, ImportFile

#: How long a file that nobody imported is kept for its preview.
KEPT = timedelta(days=1)
#: A larger file is imported, and more entries are exported, by a worker.
QUICK_BYTES, QUICK_ENTRIES = 20_000, 1000


class UploadForm(forms.Form):
    file = LimitedFileField(
        megabytes=50,
        help_text="CSV, TSV, XLSX or TBX, up to 50 MB. A table has the columns abbreviation, "
        "expansion, ar, fr and so on; for plain terms, English and ar are enough. You see a "
        "preview before anything changes.",
    )
    glossary = forms.CharField(
        label="Client or field",
        required=False,
        max_length=100,
        validators=Glossary._meta.get_field("name").validators,
        help_text="The glossary for rows that name none; it may be a new one. If you leave it "
        "empty, they go to the shared glossary, which every job gets.",
    )
    encoding = forms.ChoiceField(
        label="Encoding of a CSV or TSV file",
        required=False,
        choices=[
            ("", "Automatic"),
            ("utf-8", "UTF-8"),
            ("cp1256", "Arabic (Windows)"),
            ("iso8859-6", "Arabic (ISO)"),
            ("cp1252", "Western (Windows)"),
            ("mac-roman", "Western (Mac)"),
            ("cp1250", "Central European (Windows)"),
            ("cp1251", "Cyrillic (Windows)"),
        ],
    )


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        choices=[
            ("xlsx", "Excel workbook (XLSX)"),
            ("csv", "CSV"),
            ("tsv", "TSV"),
            ("tbx", "TBX, for translation tools"),
            ("txt", "Synonyms for Solr and Elasticsearch"),
        ]
    )
    glossary = forms.ModelChoiceField(Glossary.objects.all(), required=False, empty_label="All")
    status = forms.ChoiceField(
        required=False,
        choices=[
            (exchange.LIVE, "Live: approved and unreviewed"),
            *Expansion.Status.choices,
            ("all", "All, to move the glossary to another site"),
        ],
    )


class Pages:
    def __init__(self, owner: base.QuietAdmin) -> None:
        self._page = owner.page

    def upload(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            ImportFile.objects.filter(created__lt=timezone.now() - KEPT).delete()
            file = ImportFile.objects.create(
                name=form.cleaned_data["file"].name,
                content=form.cleaned_data["file"].read(),
                encoding=form.cleaned_data["encoding"],
                glossary=form.cleaned_data["glossary"],
                author=history.name_of(request.user),
            )
            return redirect(base.url("expansion_preview", file.pk))
        title = "Import a glossary"
        return self._page(request, "form", title=title, form=form, method="post", button="Preview")

    def preview(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        file = ImportFile.objects.filter(pk=pk, author=history.name_of(request.user)).first()
        if file is None:
            messages.info(request, "That file has been imported, or its preview has expired.")
            return redirect(base.url("change_changelist"))
        if request.method == "POST" and len(file.content) > QUICK_BYTES:
            return self._import_later(request, file)
        try:
            sheet = exchange.read(file.name, bytes(file.content), file.encoding)
        except exchange.ExchangeError as error:
            file.delete()
            messages.error(request, f"Nothing was read from {file.name}. {error}")
            return redirect(base.url("expansion_upload"))
        if request.method == "POST" and self._imported(request, file, sheet):
            return redirect(base.url("change_changelist"))
        plan, shown = exchange.plan(sheet, file.glossary), request.GET.get("show")
        steps = [step for step in plan.steps if not shown or step.outcome == shown]
        steps.sort(key=lambda step: (step.outcome != "faulty", step.outcome == "unchanged"))
        page = Paginator(steps, 200).get_page(request.GET.get("page"))
        title = f"Preview of {file.name}"
        return self._page(request, "preview", title=title, plan=plan, page=page, shown=shown)

    def _import_later(self, request: HttpRequest, file: ImportFile) -> HttpResponse:
        told = {name: getattr(file, name) for name in ("encoding", "glossary")}
        told |= {"file": file.name, "digest": request.POST.get("digest", "")}
        chores.start("import", f"Import {file.name}", request.user, bytes(file.content), **told)
        file.delete()
        return redirect(base.url("chore_changelist"))

    def _imported(self, request: HttpRequest, file: ImportFile, sheet: exchange.Sheet) -> bool:
        try:
            digest = request.POST.get("digest", "")
            plan = exchange.apply(sheet, file.name, request.user, digest, file.glossary)
        except exchange.ExchangeError as error:
            messages.warning(request, f"{error} Check this new preview.")
            return False
        if not plan.faults:
            messages.success(request, f"Imported {file.name}: {plan.summary}.")
            file.delete()
        return not plan.faults

    def export(self, request: HttpRequest) -> HttpResponse:
        form = ExportForm(request.GET or None)
        if not form.is_valid():
            title = "Export the glossary"
            return self._page(
                request, "form", title=title, form=form, method="get", button="Download"
            )
        format, glossary, status = (form.cleaned_data[name] for name in form.fields)
        glossary, status = str(glossary or ""), status or exchange.LIVE
        if sum(rows.count() for rows in exchange.exported(glossary, status)) <= QUICK_ENTRIES:
            return download(exchange.export(format, glossary, status), format)
        name = f"Export {glossary or 'the glossary'} as {format.upper()}"
        chores.start("export", name, request.user, format=format, glossary=glossary, status=status)
        return redirect(base.url("chore_changelist"))


def download(content: bytes, format: str) -> HttpResponse:
    name = "synonyms.txt" if format == "txt" else f"glossary.{format}"
    return HttpResponse(
        content,
        content_type=exchange.CONTENT_TYPES[format],
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def routes(owner: base.QuietAdmin) -> list[URLPattern]:
    pages = Pages(owner)
    return [
        owner.route("import/", pages.upload),
        owner.route("import/<uuid:pk>/", pages.preview),
        owner.route("export/", pages.export),
    ]
