from django.contrib import admin
from django.http import HttpRequest
from solo.admin import SingletonModelAdmin

from icetea_site.base.roles import ADMINISTER
from translation.models import Preferences


@admin.register(Preferences)
class PreferencesAdmin(SingletonModelAdmin):
    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> tuple[str, ...]:
        """Curators set the house style. Only an administrator decides who reads users' texts."""
        return () if request.user.has_perm(ADMINISTER) else ("share",)
