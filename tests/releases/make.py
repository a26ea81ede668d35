"""Does a little of everyone's work on an empty site, and keeps the result beside this file."""

import lzma
import os
from pathlib import Path

import django

HERE = Path(__file__).parent
GLOSSARY = """abbreviation,expansion,ar,fr
QZR,Quiet Zone Register,سجل المناطق الهادئة,registre des zones calmes
QZR,quick zinc reaction,تفاعل الزنك السريع,réaction rapide du zinc
"""
TEXT = "The QZR lists every park. The Harbour Night Fund (HNF) pays for it. Ask the XVK."
SUBTITLES = b"1\n00:00:01,000 --> 00:00:02,500\nThe QZR opened <i>today</i>.\n"
EDIT = "السجل يضم كل الحدائق."


def work():
    from django.conf import settings
    from django.contrib.auth.models import Group, User
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.core.management import call_command
    from django.db import connection

    from expansion.annotation.models import Item
    from expansion.core.analysis import Choice
    from icetea_site import __version__
    from icetea_site.base.tasks.runner import run_waiting
    from icetea_site.models import ApiKey
    from icetea_site.ops import backups
    from tests.expansion.annotation.helpers import Person
    from translation import jobs
    from translation.core.options import Options
    from translation.jobs import uploads
    from translation.models import ConfiguredEngine

    call_command("migrate", verbosity=0)
    settings.ALLOWED_HOSTS.append("testserver")
    users = {}
    for name in ("translator", "annotator", "curator", "administrator"):
        users[name] = User.objects.create_user(name)
        users[name].groups.add(Group.objects.get(name=name))
    ApiKey.issue(users["translator"], "laptop")
    ConfiguredEngine.objects.create(
        name="office", kind="libretranslate", languages=["fr"], address="http://localhost:5000"
    )
    (settings.HOME / "glossary.csv").write_text(GLOSSARY, encoding="utf-8")
    call_command("import_glossary", settings.HOME / "glossary.csv")

    owner = jobs.Owner(users["translator"])
    job = jobs.create(TEXT, Options(), owner, shared=True)
    uploads.create(SimpleUploadedFile("news.srt", SUBTITLES), Options(), owner)
    run_waiting()
    jobs.correct(job, Choice("QZR", "Quiet Zone Register", None))
    run_waiting()
    jobs.edit(job.sentences.first(), EDIT)
    item = Item.objects.filter(abbreviation="QZR").earliest("id")
    Person(users["annotator"]).says(item, "Quiet Zone Register")
    Person(users["curator"]).says(item, "Quiet Zone Register")

    backups.write(HERE / f"{__version__}.zip")
    connection.cursor().execute("VACUUM INTO %s", [str(settings.HOME / "kept")])
    packed = lzma.compress((settings.HOME / "kept").read_bytes())
    (HERE / f"{__version__}.sqlite3.xz").write_bytes(packed)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    work()
