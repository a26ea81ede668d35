from typing import Any

from django.core.management import BaseCommand, CommandError

from icetea_site.ops import doctor


class Command(BaseCommand):
    help = "Try the database, Redis, workers, index, engines and language models."

    def handle(self, *args: Any, **options: Any) -> None:
        failed = []
        for finding in doctor.examine():
            self.stdout.write(f"{finding.level:<8}{finding.part}: {finding.message}")
            if finding.remedy:
                self.stdout.write(f"{'':<8}{finding.remedy}")
            if finding.level == "FAILED":
                failed.append(finding.part)
        if failed:
            raise CommandError(f"To mend: {', '.join(failed)}.")
