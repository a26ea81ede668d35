"""The text in the editor, as a request describes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.http import HttpRequest

from expansion.core.analysis import Analysis, Choice
from translation import jobs
from translation.core.marks import Mark, marks_of
from translation.core.options import Options
from translation.jobs import recalling
from translation.models import Job
from translation.pipeline import admission, translating
from translation.views import owners
from translation.views.forms import DraftForm

#: The characters on each side of a mention by which it is found again in an edited text.
ANCHORS = (60, 20, 6)


@dataclass(frozen=True)
class Draft:
    """The editor's text. While it is still that of the job on show, the job speaks for it."""

    form: DraftForm
    owner: jobs.Owner
    job: Job | None

    @classmethod
    def sent(cls, request: HttpRequest, form: DraftForm) -> "Draft":
        if not form.is_valid():
            raise admission.Refused(form.first_error)
        text, owner = form.cleaned_data["text"], owners.owner_of(request)
        admission.check_size(text)
        admission.check_characters(text)
        job = owner.readable().filter(pk=form.cleaned_data["job"]).first()
        asked = (text, form.options.ranker, form.options.glossary)
        same = job and (job.text, job.ranker, job.glossary) == asked
        return cls(form, owner, job if same or form.cleaned_data["of_job"] else None)

    @property
    def text(self) -> str:
        return self.job.text if self.job else str(self.form.cleaned_data["text"])

    @property
    def choices(self) -> list[Choice]:
        return self.job.choices if self.job else list(self.form.cleaned_data["choices"] or [])

    @property
    def options(self) -> Options:
        return self.job.options if self.job else self.form.options

    @property
    def may_change(self) -> bool:
        return not self.job or self.owner.revisable().filter(pk=self.job.pk).exists()

    def marks(self, choices: Sequence[Choice]) -> list[Mark]:
        if self.job:
            return jobs.marks(self.job)
        chosen, recalled = self.analysis(choices)
        return marks_of(chosen, self.options.language, recalled)

    def analysis(self, choices: Sequence[Choice]) -> tuple[Analysis, set[int]]:
        """With the offsets at which a choice from an earlier job holds."""
        try:
            analysis = translating.analyse(
                self.text, self.options, quick=self.form.cleaned_data["quick"]
            )
        except ValueError as error:
            raise admission.Refused(str(error)) from error
        recalled = recalling.recall(analysis, self.owner, self.options)
        return recalling.apply(analysis, choices, recalled, self.options)

    def with_alternatives(self, mark: Mark) -> Mark:
        if not self.job:
            return mark
        sentence = self.job.sentences.filter(start__lte=mark.start).latest("position")
        return next(its for its in sentence.marks if its.start == mark.start)


def moved(choices: Sequence[Choice], before: str, after: str) -> list[Choice]:
    """Choices for a text, at their places in an edited version. One whose place is gone goes."""
    found = []
    for choice in choices:
        if (start := choice.start) is None:
            found.append(choice)
            continue
        end = start + len(choice.abbreviation)
        windows = [(start - n, end + n) for n in ANCHORS]
        windows += [side for n in ANCHORS for side in ((start, end + n), (start - n, end))]
        for first, last in ((max(first, 0), last) for first, last in windows):
            if before.count(anchor := before[first:last]) == 1 == after.count(anchor):
                found.append(replace(choice, start=after.index(anchor) + start - first))
                break
    return found
