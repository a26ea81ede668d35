from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "icetea_site"
    verbose_name = "Site"

    def ready(self) -> None:
        from icetea_site.base.roles import create_groups

        post_migrate.connect(create_groups, sender=apps.get_app_config("auth"))
