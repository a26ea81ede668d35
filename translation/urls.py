from django.contrib.auth.decorators import login_required, permission_required
from django.urls import path

from icetea_site.base.access import View, translators_only
from translation.views import (
    editor,
    engines,
    evaluations,
    history,
    memories,
    mentions,
    replacing,
    reports,
    results,
    sentences,
    sharing,
)

JOB = "jobs/<uuid:pk>/"
SENTENCE = f"{JOB}sentences/<int:position>/"
EVALUATION = "evaluations/<uuid:pk>/"

evaluators_only = permission_required("translation.add_evaluation", raise_exception=True)

FOR_TRANSLATORS: list[tuple[str, View, str]] = [
    ("", editor.home, "home"),
    ("editor/engines/", engines.show, "engines"),
    ("editor/engines/add/", engines.add, "add-language"),
    ("editor/engines/installation/", engines.watch, "installation"),
    ("editor/highlight/", editor.highlight, "highlight"),
    ("editor/inspect/", mentions.inspect, "inspect"),
    ("editor/report/", reports.draft_report, "report"),
    ("editor/settle/", mentions.settle, "settle"),
    ("editor/choose/", mentions.choose, "choose"),
    ("jobs/", history.history, "history"),
    (f"{JOB}delete/", history.delete, "job-delete"),
    (JOB, results.show, "job"),
    (f"{JOB}progress/", results.poll, "job-progress"),
    (f"{JOB}again/", results.again, "job-again"),
    (f"{JOB}download/<kind>/", results.download, "job-download"),
    (f"{JOB}cancel/", results.cancel, "job-cancel"),
    (f"{JOB}retry/", results.retry, "job-retry"),
    (f"{JOB}next/", sentences.go, "job-next"),
    (f"{SENTENCE}pick/", sentences.pick, "sentence-pick"),
    (f"{SENTENCE}edit/", sentences.edit, "sentence-edit"),
    (f"{SENTENCE}take/<int:number>/", sentences.take, "sentence-take"),
    (f"{SENTENCE}restore/", sentences.restore, "sentence-restore"),
    (f"{SENTENCE}candidates/", sentences.candidates, "sentence-candidates"),
    (f"{JOB}replace/", replacing.replace, "job-replace"),
    (f"{JOB}replace/<int:number>/undo/", replacing.undo, "job-undo"),
    (f"{JOB}term/", mentions.term, "job-term"),
    (f"{JOB}share/", sharing.share, "job-share"),
    (f"{JOB}colleagues/", sharing.invite, "job-invite"),
    (f"{JOB}colleagues/<int:number>/remove/", sharing.dismiss, "job-dismiss"),
    ("memory/", memories.memories, "memories"),
    ("memory/<uuid:pk>/", memories.memory, "memory"),
    ("memory/<uuid:pk>/<slug:language>.tmx", memories.export, "memory-export"),
    ("shared/<int:number>/withdraw/", sharing.withdraw, "withdraw"),
]
FOR_EVALUATORS: list[tuple[str, View, str]] = [
    ("evaluations/", evaluations.index, "evaluations"),
    (EVALUATION, evaluations.show, "evaluation"),
    (f"{EVALUATION}download/", evaluations.download, "evaluation-download"),
    (f"{EVALUATION}retry/", evaluations.retry, "evaluation-retry"),
    (f"{EVALUATION}delete/", evaluations.delete, "evaluation-delete"),
]

urlpatterns = [
    *(path(route, translators_only(view), name=name) for route, view, name in FOR_TRANSLATORS),
    *(
        path(route, login_required(evaluators_only(view)), name=name)
        for route, view, name in FOR_EVALUATORS
    ),
]
