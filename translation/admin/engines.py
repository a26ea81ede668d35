import re
import secrets
from collections.abc import MutableMapping
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from translation.core.engines.base import EngineError
from translation.core.engines.server import on_this_machine
from translation.engines import files, installing, registry
from translation.models.engines import COMPACT, ConfiguredEngine

Kind = ConfiguredEngine.Kind
_REQUIRED: dict[str, tuple[str, ...]] = {
    Kind.LIBRETRANSLATE: ("address",),
    Kind.DEEPL: ("address", "key", "languages"),
    Kind.CHAT: ("address", "model", "languages"),
}
TYPED_KEY = "typed engine key"
_CODE = re.compile(r"([A-Za-z]{2,3})(?:[-_]([A-Za-z0-9]{2,4}))?")


class CodesField(forms.Field):
    """Language codes, typed with commas or spaces between them."""

    widget = forms.TextInput(attrs={"class": "vTextField"})

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        codes = []
        for word in re.findall(r"[^\s,;]+", value or ""):
            if not (match := _CODE.fullmatch(word)):
                raise forms.ValidationError(f"“{word}” is not a code such as ar, fr or pt-BR.")
            language, variety = match[1].lower(), match[2] or ""
            variety = variety.title() if len(variety) == 4 else variety.upper()
            codes.append(f"{language}-{variety}" if variety else language)
        return list(dict.fromkeys(codes))


class EngineForm(forms.ModelForm[ConfiguredEngine]):
    key = forms.RegexField(
        r"\A[!-~]+\Z",
        max_length=500,
        strip=True,
        required=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password", "class": "vTextField"}),
        help_text="Never shown again. Left empty, a stored key stays until the address changes.",
        error_messages={"invalid": "A key has no spaces or accents. Paste it again."},
    )
    languages = CodesField(
        required=False,
        help_text="Codes, such as: ar, fr. Leave it empty for all that a local model or "
        "LibreTranslate offers.",
    )
    default_for = CodesField(
        required=False, help_text="The languages for which it is used unless a job names another."
    )

    #: Names the key that was typed before the form was refused. The key itself stays on the server.
    typed_key = forms.CharField(required=False, widget=forms.HiddenInput)
    #: The administrator's.
    session: MutableMapping[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(kind := self.fields.get("kind"), forms.ChoiceField):
            kind.choices = [choice for choice in Kind.choices if choice[0] != Kind.LOCAL]

    def clean_key(self) -> str:
        token, key = self.session.pop(TYPED_KEY, ("", ""))
        return str(self.cleaned_data["key"] or (key if token == self.data.get("typed_key") else ""))

    def _keep_the_typed_key(self) -> None:
        key = self.cleaned_data.get("key")
        if key and key != self.initial.get("key"):
            token = secrets.token_urlsafe()
            self.session[TYPED_KEY] = [token, key]
            self.data = {**dict(self.data.items()), "typed_key": token}
            self.fields["key"].widget.attrs["placeholder"] = "The key that you typed is kept"

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name.lower() == COMPACT:
            raise forms.ValidationError("That is the name of the bundled engine.")
        return name

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            parts = urlsplit(address)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if re.search("[@?#]", address):
            # The form is shown again, and this address may hold a key.
            self.data = {**dict(self.data.items()), "address": ""}
            raise forms.ValidationError("Give the bare address, and any key in the field below.")
        if address and (not usable or re.search(r"\s", address)):
            raise forms.ValidationError("An address looks like http://localhost:5000.")
        return address

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        super().clean()
        # A stored key must not follow the engine to another server.
        if not data.get("key") and data.get("address") == self.instance.address:
            data["key"] = self.instance.key
        if data.get("keeps_text_here") and not on_this_machine(
            data.get("address") or "//localhost"
        ):
            self.add_error("keeps_text_here", "This address is on another machine.")
        for field in _REQUIRED.get(data.get("kind", ""), ()):
            if not data.get(field) and field not in self.errors:
                self.add_error(field, "This kind of engine needs it.")
        return data

    def full_clean(self) -> None:
        """The trial comes last, when the instance holds settings that are otherwise valid."""
        super().full_clean()
        if not self.is_bound:
            return
        row, unsaved = self.instance, "Nothing was saved."
        if self._made_stricter():
            unsaved = "Only the box that you unticked was saved."
        try:
            if row.enabled and not self.errors and self._needs_a_trial():
                installing.try_out(row, registry.build(row))
        except EngineError as error:
            self.add_error(None, f"{unsaved} {error}")
        if self.errors and "key" in self.fields:
            self._keep_the_typed_key()

    def _made_stricter(self) -> bool:
        """An unticked box counts at once, whatever else is wrong with the form or the engine."""
        boxes = (name for name in ("keeps_text_here", "enabled") if self.initial.get(name))
        unticked = {name: False for name in boxes if not self.cleaned_data.get(name)}
        stored = ConfiguredEngine.objects.filter(pk=self.instance.pk)
        return bool(unticked and stored.update(**unticked))

    def _needs_a_trial(self) -> bool:
        """Not for a new name, fewer languages or where its text goes: it translates as before."""
        row, before = self.instance, self.initial
        # The box for the key comes empty, which is no change.
        edited = set(self.changed_data) - ({"key"} if row.key == before.get("key") else set())
        changed = edited - {"name", "keeps_text_here", "languages", "default_for", "typed_key"}
        known = row.languages and {*row.default_for} <= {*row.languages} <= {
            *before.get("languages", ())
        }
        # Saving it unchanged is how an administrator asks for a trial.
        return bool(not row.pk or changed or not known or not edited)


@admin.register(ConfiguredEngine)
class EngineAdmin(admin.ModelAdmin[ConfiguredEngine]):
    form = EngineForm
    list_display = ["name", "kind", "offered", "defaults", "stays_here", "enabled"]
    fieldsets = [
        (
            None,
            {
                "description": "Saving a new engine, or a change to how it is reached, tries "
                "it on known sentences. A model that runs on this machine is added under "
                "“Model installations”.",
                "fields": ["name", "kind", "model", "languages", "default_for", "enabled"],
            },
        ),
        ("Server", {"fields": ["address", "key", "keeps_text_here", "typed_key"]}),
    ]

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)
        form.session = request.session
        return form

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["kind", "model"] if obj and obj.kind == Kind.LOCAL else []

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fieldsets[:1] if obj and obj.kind == Kind.LOCAL else self.fieldsets

    @admin.display(description="languages")
    def offered(self, row: ConfiguredEngine) -> str:
        count = len(row.languages)
        return ", ".join(row.languages) if count < 10 else f"{count} languages"

    @admin.display(description="chosen as default for")
    def defaults(self, row: ConfiguredEngine) -> str:
        return ", ".join(row.default_for)

    @admin.display(description="text stays on this machine", boolean=True)
    def stays_here(self, row: ConfiguredEngine) -> bool:
        return not row.remote

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        """Without Django's transaction, which would lock SQLite for all of a trial."""
        view = self._changeform_view  # type: ignore[attr-defined]
        response: HttpResponse = view(request, object_id, form_url, extra_context)
        return response

    def save_model(
        self, request: HttpRequest, obj: ConfiguredEngine, form: Any, change: bool
    ) -> None:
        installing.save(obj)

    def delete_model(self, request: HttpRequest, obj: ConfiguredEngine) -> None:
        super().delete_model(request, obj)
        files.discard(obj.folder)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ConfiguredEngine]) -> None:
        for row in queryset:
            self.delete_model(request, row)
