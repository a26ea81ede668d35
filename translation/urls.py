from django.urls import path

from icetea_site.access import translators_only
from translation.views import editor, results

JOB = "jobs/<uuid:pk>/"
SENTENCE = f"{JOB}sentences/<int:position>/"

urlpatterns = [
    path(route, translators_only(view), name=name)
    for route, view, name in [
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
]
