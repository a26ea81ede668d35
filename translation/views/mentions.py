"""A mention's panel: its possible meanings, choosing one, and stepping through the doubts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from expansion.core.analysis import Choice
from expansion.core.sentences import split_sentences
from translation import jobs
from translation.core import languages
from translation.core.marks import Mark, choices_for_row, revise, to_settle
from translation.jobs import likeness, terms
from translation.models import Job
from translation.pipeline import admission
from translation.views import context, drafts
from translation.views.drafts import Draft
from translation.views.forms import AnswerForm, MentionForm, SettleForm
from translation.views.owners import revisable_job

#: While settling: how many of an abbreviation's places are shown, and the characters around each.
MOST_PASSAGES, REACH = 20, 120


def _asked_about(draft: Draft, marks: Sequence[Mark]) -> Mark:
    for mark in marks:
        if mark.start == draft.form.cleaned_data["start"]:
            return mark
    raise admission.Refused("The text has changed there. Click the abbreviation again.")


def _panel(draft: Draft, mark: Mark, marks: Sequence[Mark]) -> dict[str, Any]:
    mark = draft.with_alternatives(mark)
    return {
        "mark": mark,
        "listed": any(option.text == mark.expansion for option in mark.alternatives),
        "namesakes": sum(other.meaning[0] == mark.meaning[0] for other in marks),
        "alike": sum(other.meaning == mark.meaning for other in marks),
        "target": languages.get(draft.options.language),
        "calibrated": context.is_calibrated(draft.options.ranker),
        "may_change": draft.may_change,
        "job": draft.job,
    }


@require_POST
@context.showing_refusals
def inspect(request: HttpRequest) -> HttpResponse:
    draft = Draft.sent(request, MentionForm(request.POST))
    marks = draft.marks(draft.choices)
    known = _panel(draft, _asked_about(draft, marks), marks)
    one_meaning = known["alike"] == known["namesakes"]
    known["everywhere"] = one_meaning or draft.form.cleaned_data["everywhere"]
    return render(request, "translation/parts/inspector.html", known)


@require_POST
@context.showing_refusals
def settle(request: HttpRequest) -> HttpResponse:
    """The panel of the most frequent doubt that has not been passed over. Empty after the last."""
    draft = Draft.sent(request, SettleForm(request.POST))
    marks, skipped = draft.marks(draft.choices), draft.form.cleaned_data["skipped"] or 0
    if not (left := to_settle(marks)[skipped:]):
        return HttpResponse()
    mark = left[0].mark
    places = [other for other in marks if other.meaning == mark.meaning][:MOST_PASSAGES]
    known = _panel(draft, mark, marks) | {
        "everywhere": True,
        "left": len(left),
        "passages": [_passage(draft.text, place) for place in places],
    }
    return render(request, "translation/parts/inspector.html", known)


def _passage(text: str, mark: Mark) -> tuple[str, str, str]:
    """The mention's sentence, or the near part of a long one: before it, itself, and after it."""
    first = max(mark.start - 4 * REACH, 0)
    around = split_sentences(text[first : mark.end + 4 * REACH])
    sentence = next(span for span in around if span.end > mark.start - first)
    before = text[first + sentence.start : mark.start]
    after = text[mark.end : first + sentence.end]
    return (
        before if len(before) <= REACH else "… " + before[-REACH:].partition(" ")[2],
        mark.text,
        after if len(after) <= REACH else after[:REACH].rpartition(" ")[0] + " …",
    )


@require_POST
@context.showing_refusals
def choose(request: HttpRequest) -> HttpResponse:
    draft = Draft.sent(request, AnswerForm(request.POST))
    if not draft.may_change:
        raise admission.Refused("This translation was shared with you to read, not to revise.")
    data, marks = draft.form.cleaned_data, draft.marks(draft.choices)
    mark, answer, undo = _asked_about(draft, marks), data["answer"], data["action"] == "undo"
    if answer:
        admission.check_expansion(mark.abbreviation, answer)
    if data["action"] == "term" and not draft.job:
        raise admission.Refused("Translate the text first. A term is set for one translation.")
    one = [Choice(mark.abbreviation, answer, mark.start)]
    made = choices_for_row(mark, marks, answer) if data["everywhere"] else one
    known: dict[str, Any] = {}
    if job := draft.job:
        if data["action"] == "term":
            made = _set_term(request, job, mark, marks, data)
        else:
            jobs.correct(job, *made, undo=undo)
        known = context.result(request, job)
        if data["text"] == job.text:
            return render(request, "translation/swaps/chosen.html", known | {"in_editor": True})
        # The editor holds another version of the job's text, whose choices must keep in step.
        related = data["text"] and likeness.are_versions(job.text, data["text"])
        made = drafts.moved(made, job.text, data["text"]) if related else []
        draft = replace(draft, job=None)
    if made:
        choices, ranker = revise(draft.choices, *made, undo=undo), draft.options.ranker
        known["draft"] = context.draft(draft.text, draft.marks(choices), choices, ranker)
    return render(request, "translation/swaps/chosen.html", known)


def _set_term(
    request: HttpRequest, job: Job, mark: Mark, marks: Sequence[Mark], data: dict[str, Any]
) -> list[Choice]:
    """Giving a guess its term also confirms the guess. Returns the choices that this makes."""
    terms.set_term(job, mark.expansion, data["term"], request.user if data["propose"] else None)
    if not (mark.unsettled and data["term"]):
        return []
    jobs.correct(job, *(made := choices_for_row(mark, marks, mark.expansion)))
    return made


@require_POST
@context.showing_refusals
def term(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Set a job's term for any words of its text."""
    job, sent = revisable_job(request, pk), request.POST
    proposer = request.user if "propose" in sent else None
    terms.set_term(job, sent.get("english", ""), sent.get("term", ""), proposer)
    return render(request, "translation/swaps/result.html", context.result(request, job))
