from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError

from icetea_site.base.roles import TRANSLATE
from icetea_site.models import ApiKey


class Command(BaseCommand):
    help = "Make an API key for a user, and print it. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--name", default="command line", help="what the key is for")

    def handle(self, *args: Any, user: str, name: str, **options: Any) -> None:
        owner = User.objects.filter(username=user).first()
        if owner is None:
            raise CommandError(f"There is no user named “{user}”. Add one in the admin.")
        if not owner.has_perm(TRANSLATE):
            raise CommandError(
                f"“{user}” may not translate, so a key would not work. "
                "Give them the translator's role in the admin."
            )
        self.stdout.write(ApiKey.issue(owner, name[:100]))
