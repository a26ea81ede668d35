import json
import re
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from expansion.core import consistency
from expansion.glossary import expanding
from icetea_site.base.text import decode
from translation import documents
from translation.core.options import Options
from translation.pipeline import admission

#: The status for a file that cannot be checked, since 1 means that there are findings.
UNREADABLE = 2
WITH_LINES = (".txt", ".md", ".markdown", ".html", ".htm", ".srt", ".vtt")


class Command(BaseCommand):
    help = "Report on the abbreviations of English documents. Exits with 1 if there are findings."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--glossary", default="", help="a client's or a field's; for both, 'Client|Field'"
        )
        parser.add_argument("--jsonl", action="store_true", help="a JSON line for each finding")

    def handle(self, *args: Any, files: list[Path], glossary: str, **options: Any) -> None:
        findings = 0
        for path in files:
            try:
                names = admission.with_glossaries(Options(glossary=glossary)).glossaries
                with path.open("rb") as file:
                    data = file.read(documents.MAX_BYTES + 1)
                document = admission.read_document(data, path.name)
            except (admission.Refused, OSError) as error:
                reason = getattr(error, "strerror", error)
                raise CommandError(f"{path}: {reason}", returncode=UNREADABLE) from error
            text = document.text
            raw = decode(data).text if path.suffix.lower() in WITH_LINES else ""
            for remark in consistency.review(
                expanding.expand(text, names, context=document.context)
            ):
                findings += 1
                place = place_of(remark.places[0], text, raw)
                self.stdout.write(
                    json.dumps({"file": str(path), "place": place, **asdict(remark)})
                    if options["jsonl"]
                    else f"{path}:{place}: {remark.kind}: {remark.message}"
                )
        if findings:
            sys.exit(1)


def place_of(offset: int, text: str, raw: str) -> str:
    """Its line in the file as it was written, or its paragraph in a file that has no lines."""
    words = re.findall(r"\w+", text[offset : offset + 60].partition("\n")[0])
    # The words from there on, the more the surer, whatever markup stands between them.
    for count in (4, 2, 1):
        pattern = re.compile(r"\b" + r"(?:\W|<[^<>]*>){1,40}".join(words[:count]) + r"\b")
        ours, theirs = ([m.start() for m in pattern.finditer(each)] for each in (text, raw))
        if offset in ours and (len(ours) == len(theirs) or (count == 1 and theirs)):
            found = theirs[min(ours.index(offset), len(theirs) - 1)]
            return str(raw.count("\n", 0, found) + 1)
    before = text.count("\n\n", 0, offset)
    return f"paragraph {before + 1}"
