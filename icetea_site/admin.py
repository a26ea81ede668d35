from django.contrib import admin
from django.http import HttpRequest

from icetea_site.models import ApiKey


@admin.register(ApiKey)
class ApiKeyAdmin(admin.ModelAdmin[ApiKey]):
    """For revoking keys and setting their limits. Users make their own, on their account page."""

    list_display = ("name", "beginning", "user", "requests_a_minute", "last_used", "revoked")
    list_filter = ("revoked",)
    list_select_related = ("user",)
    search_fields = ("name", "beginning", "user__username")
    readonly_fields = ("user", "beginning", "created", "last_used")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
