"""The editor: highlighting a text, correcting a mention, asking for a translation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps

from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from expansion.core.analysis import Choice
from expansion.core.glossary import key
from expansion.glossary.expanding import expander
from icetea_site.base import storage
from translation import jobs
from translation.core import languages
from translation.core.marks import Mark, marks_of, revise
from translation.jobs import uploads
from translation.models import Job, Preferences
from translation.pipeline import admission, translating
from translation.views import context, owners
from translation.views.forms import AnswerForm, DraftForm, MentionForm

View = Callable[[HttpRequest], HttpResponse]


@dataclass(frozen=True)
class Draft:
    """The editor's text. While it is still that of the job on show, the job speaks for it."""

    form: DraftForm
    job: Job | None

    @classmethod
    def sent(cls, request: HttpRequest, form: DraftForm) -> "Draft":
        if not form.is_valid():
            raise admission.Refused(form.first_error)
        text = form.cleaned_data["text"]
        admission.check_size(text)
        admission.check_characters(text)
        job = owners.owner_of(request).jobs().filter(pk=form.cleaned_data["job"]).first()
        asked = (text, form.options.ranker, form.options.glossary)
        same = job and (job.text, job.ranker, job.glossary) == asked
        return cls(form, job if same or form.cleaned_data["of_job"] else None)

    @property
    def text(self) -> str:
        return self.job.text if self.job else str(self.form.cleaned_data["text"])

    @property
    def choices(self) -> list[Choice]:
        return self.job.choices if self.job else list(self.form.cleaned_data["choices"] or [])

    @property
    def language(self) -> str:
        return self.job.language if self.job else self.form.options.language

    def marks(self, choices: Sequence[Choice]) -> list[Mark]:
        if self.job:
            return jobs.marks(self.job)
        try:
            analysis = translating.analyse(self.text, self.form.options, choices=choices)
        except ValueError as error:
            raise admission.Refused(str(error)) from error
        return marks_of(analysis, self.language)

    def mark_among(self, marks: Sequence[Mark]) -> Mark:
        for mark in marks:
            if mark.start == self.form.cleaned_data["start"]:
                return mark
        raise admission.Refused("The text has changed there. Click the abbreviation again.")


def showing_refusals(view: View) -> View:
    @wraps(view)
    def wrapped(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except admission.Refused as error:
            return context.refusal(str(error))

    return wrapped


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = DraftForm(initial={"style": Preferences.get_solo().style})
        return render(request, "translation/page.html", context.page(form))
    form, owner = DraftForm(request.POST), owners.new_or_known_owner(request)
    try:
        if not form.is_valid():
            raise admission.Refused(form.first_error)
        data = form.cleaned_data
        if isinstance(file := request.FILES.get("file"), UploadedFile):
            job = uploads.create(file, form.options, owner)
        else:
            previous = owner.jobs().filter(pk=data["job"]).first()
            job = jobs.create(data["text"], form.options, owner, data["choices"] or (), previous)
    except (admission.Refused, OperationalError) as fault:
        error = storage.explain(fault) or fault
        typed = {name: request.POST.get(name, "") for name in ("text", "choices")}
        kept = {**typed, "previous": request.POST.get("job", ""), "error": error}
        return render(request, "translation/page.html", context.page(form) | kept, status=400)
    return owners.remember(owner, redirect(job))


@require_GET
def engines(request: HttpRequest) -> HttpResponse:
    known = context.engine(DraftForm(request.GET))
    return render(request, "translation/swaps/engines.html", known)


@require_POST
@showing_refusals
def highlight(request: HttpRequest) -> HttpResponse:
    draft = Draft.sent(request, DraftForm(request.POST))
    known = context.draft(draft.text, draft.marks(draft.choices), draft.choices)
    notices = expander().expand("", ranker=draft.form.options.ranker).notices
    return render(request, "translation/swaps/highlight.html", known | {"notices": notices})


@require_POST
@showing_refusals
def inspect(request: HttpRequest) -> HttpResponse:
    draft = Draft.sent(request, MentionForm(request.POST))
    marks = draft.marks(draft.choices)
    mark = draft.mark_among(marks)
    namesakes = [m for m in marks if key(m.abbreviation) == key(mark.abbreviation)]
    one_meaning = len({m.expansion for m in namesakes}) == 1
    known = {
        "mark": mark,
        "listed": any(option.text == mark.expansion for option in mark.alternatives),
        "namesakes": len(namesakes),
        "everywhere": one_meaning or draft.form.cleaned_data["everywhere"],
        "target": languages.get(draft.language),
    }
    return render(request, "translation/parts/inspector.html", known)


@require_POST
@showing_refusals
def choose(request: HttpRequest) -> HttpResponse:
    draft = Draft.sent(request, AnswerForm(request.POST))
    data = draft.form.cleaned_data
    mark = draft.mark_among(draft.marks(draft.choices))
    choice = Choice(mark.abbreviation, data["answer"], None if data["everywhere"] else mark.start)
    undo = data["action"] == "undo"
    if draft.job:
        jobs.correct(draft.job, choice, undo=undo)
        known = context.result(request, draft.job)
        known["editor_differs"] = data["text"] != draft.job.text
    else:
        choices = revise(draft.choices, choice, undo=undo)
        known = context.draft(draft.text, draft.marks(choices), choices)
    return render(request, "translation/swaps/chosen.html", known)
