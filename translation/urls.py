from django.contrib.auth.decorators import login_required, permission_required
from django.urls import path

from icetea_site.base.access import View, translators_only
from translation.views import editor, evaluations, results

JOB = "jobs/<uuid:pk>/"
SENTENCE = f"{JOB}sentences/<int:position>/"
EVALUATION = "evaluations/<uuid:pk>/"

evaluators_only = permission_required("translation.add_evaluation", raise_exception=True)

FOR_TRANSLATORS: list[tuple[str, View, str]] = [
    ("", editor.home, "home"),
    ("editor/engines/", editor.engines, "engines"),
    ("editor/highlight/", editor.highlight, "highlight"),
    ("editor/inspect/", editor.inspect, "inspect"),
    ("editor/choose/", editor.choose, "choose"),
    ("jobs/", results.history, "history"),
    (JOB, results.show, "job"),
    (f"{JOB}progress/", results.poll, "job-progress"),
    (f"{JOB}again/", results.again, "job-again"),
    (f"{JOB}download/<kind>/", results.download, "job-download"),
    (f"{JOB}cancel/", results.cancel, "job-cancel"),
    (f"{JOB}retry/", results.retry, "job-retry"),
    (f"{JOB}delete/", results.delete, "job-delete"),
    (f"{SENTENCE}pick/", results.pick, "sentence-pick"),
    (f"{SENTENCE}edit/", results.edit, "sentence-edit"),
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
