from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from icetea_site.models import ApiKey

admin.site.unregister(User)


@admin.register(User)
class UserWithRolesAdmin(UserAdmin[User]):
    list_display = ("username", "roles", "email", "first_name", "last_name", "is_active")
    list_filter = ("groups", "is_active", "is_superuser")
    add_fieldsets = (*UserAdmin.add_fieldsets, ("Roles", {"fields": ("groups",)}))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("groups")

    @admin.display(description="roles")
    def roles(self, user: User) -> str:
        if user.is_superuser:
            return "every role"
        return ", ".join(sorted(group.name for group in user.groups.all())) or "none"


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
