"""Queueing the texts of an uploaded file, in a worker, and removing them again."""

import tempfile
from pathlib import Path

from django.db import transaction
from django.utils.text import get_valid_filename

from expansion.annotation import intake
from expansion.annotation.models import Upload
from expansion.core.corpus import CorpusError, read_sources
from expansion.glossary import expanding, signals
from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import TaskError

MAX_MEGABYTES = 10
#: In one file, once it is unpacked.
MAX_CHARACTERS, MAX_DOCUMENTS = 10_000_000, 10_000
EXTENSIONS = ("txt", "md", "html", "htm", "jsonl", "ndjson", "zip")


def submit(name: str, content: bytes, author: str) -> Upload:
    upload = Upload.objects.create(name=name, content=content, author=author)
    queue.submit(upload)
    return upload


def read(upload: Upload) -> None:
    """Goes on after the last text that an earlier attempt queued."""
    try:
        texts = _texts(upload)
    except TaskError:
        upload.record(content=b"")
        raise
    for number, text in list(enumerate(texts, 1))[upload.done :]:
        analysis = expanding.expander().expand(text)
        with upload.step(documents=len(texts), done=number):
            intake.add(analysis, f"upload:{upload.pk}:{number}", upload)
    upload.record(content=b"")


def _texts(upload: Upload) -> list[str]:
    sources, characters = [], 0
    with tempfile.TemporaryDirectory(prefix="icetea-texts-") as folder:
        path = Path(folder, get_valid_filename(f"texts-{upload.name[-50:]}"))
        path.write_bytes(upload.content)
        try:
            for source in read_sources([path]):
                sources.append(source)
                characters += len(source.body)
                if characters > MAX_CHARACTERS or len(sources) > MAX_DOCUMENTS:
                    raise TaskError(
                        f"The file holds more than {MAX_CHARACTERS:,} characters or "
                        f"{MAX_DOCUMENTS:,} texts. Split it."
                    )
        except CorpusError as error:
            raise TaskError(f"{str(error).replace(str(path), upload.name)}.") from error
    texts = [text for source in sources if (text := source.document().text).strip()]
    if not texts:
        raise TaskError("The file holds no text.")
    return texts


def delete(upload: Upload) -> None:
    """Withdraw each of its texts, then delete it."""
    queue.cancel(Upload.objects.filter(pk=upload.pk))
    # One at a time, so that no user waits on a long transaction.
    for origin in list(upload.texts.values_list("origin", flat=True)):
        with transaction.atomic():
            signals.text_withdrawn.send(Upload, origin=origin)
    upload.delete()
