"""Forms with which two people who edit one row at once lose nothing.

Each field carries the value that its user saw. A field that they left alone keeps whatever is
stored now. One that both changed is shown again with the other's value, and nothing is saved.
"""

from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminTextInputWidget
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.http import QueryDict

from expansion.models import Abbreviation, Expansion
from expansion.models.glossary import SHORT_LENGTH

CONFLICT = (
    "Somebody else changed this to “{value}” while you were editing. "
    "Save again to replace that with yours."
)
DELETED = "Somebody deleted or merged what you were editing. You had written: {values}."


def _comparable(value: Any) -> Any:
    if isinstance(value, list):
        return sorted(str(item.pk if isinstance(item, Model) else item) for item in value)
    if value is False or value is None:
        return ""
    return str(value.pk if isinstance(value, Model) else value).replace("\r\n", "\n").strip()


def _text(value: Any) -> str:
    return "" if value is None else str(value)


def typed(data: QueryDict, prefix: str = "") -> str:
    """What a user wrote over the values that they saw, in quotation marks."""
    written = (
        _comparable(data[name])
        for name in data
        if name.startswith(prefix)
        and _comparable(data.get(f"initial-{name}", data[name])) != _comparable(data[name])
    )
    # A tick box or a yes-or-no list sends a word of its own, whether or not it was touched.
    return ", ".join(f"“{v}”" for v in written if v not in ("", "on", "true", "false", "unknown"))


class SharedForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._conflicts: dict[str, Any] = {}
        # What the browser sent is replaced below, for this form alone.
        self.data = self.data.copy()  # type: ignore[attr-defined]
        if self.instance.pk:
            for name, field in self.fields.items():
                field.show_hidden_initial = True
                if self.add_initial_prefix(name) in self.data or self._is_many(name):
                    self._reconcile(name)

    def _is_many(self, name: str) -> bool:
        """An empty selection sends nothing, so its absence is a value."""
        return self.is_bound and isinstance(self.fields[name], forms.ModelMultipleChoiceField)

    def _reconcile(self, name: str) -> None:
        field, seen_name = self.fields[name], self.add_initial_prefix(name)
        stored = self.get_initial_for_field(field, name)
        sent = field.hidden_widget().value_from_datadict(self.data, self.files, seen_name)
        seen, mine, theirs = (self._plain(field, v) for v in (sent, self[name].data, stored))
        if theirs == seen:
            return
        self._send(seen_name, stored)
        if mine == seen:
            self._send(self.add_prefix(name), stored)
        elif mine != theirs:
            self._conflicts[name] = stored

    def _plain(self, field: forms.Field, value: Any) -> Any:
        if isinstance(field, forms.NullBooleanField):
            return field.to_python(value)
        return _comparable(
            field.to_python(value) if isinstance(field, forms.BooleanField) else value
        )

    def _send(self, name: str, value: Any) -> None:
        data: Any = self.data
        data.setlist(name, _comparable(value) if isinstance(value, list) else [_text(value)])

    def clean(self) -> dict[str, Any] | None:
        for name, stored in self._conflicts.items():
            value = ", ".join(map(str, stored)) if isinstance(stored, list) else _text(stored)
            self.add_error(name, CONFLICT.format(value=value))
        return super().clean()


class SharedRows(forms.BaseModelFormSet[Any, Any]):
    """The rows that the user saw, less those that somebody has deleted since."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._lost: list[str] = []
        if self.is_bound and self.management_form.is_valid():
            self._leave_out_deleted()

    def _leave_out_deleted(self) -> None:
        sent: Any = self.data
        prefixes = [f"{self.add_prefix(n)}-" for n in range(self.total_form_count())]
        ids = {p: sent.get(f"{p}id", "") for p in prefixes[: self.initial_form_count()]}
        wanted = [pk for pk in ids.values() if pk.isdecimal()]
        stored = {str(row.pk): row for row in super().get_queryset().filter(pk__in=wanted)}
        self._queryset: Any = [stored[pk] for pk in ids.values() if pk in stored]
        if not (gone := [prefix for prefix, pk in ids.items() if pk not in stored]):
            return
        self._lost = [values for prefix in gone if (values := typed(sent, prefix))]
        kept = [prefix for prefix in prefixes if prefix not in gone]
        data = QueryDict(mutable=True)
        data[self.add_prefix("TOTAL_FORMS")] = str(len(kept))
        data[self.add_prefix("INITIAL_FORMS")] = str(len(self._queryset))
        for old, new in zip(kept, prefixes, strict=False):
            for name, values in sent.lists():
                if name.removeprefix("initial-").startswith(old):
                    data.setlist(name.replace(old, new, 1), values)
        self.data = data
        del self.management_form

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        # In a table the fields have no labels.
        for field in form.fields.values():
            if field.label and not field.widget.is_hidden:
                field.widget.attrs["aria-label"] = field.label

    def clean(self) -> None:
        if self._lost:
            raise ValidationError(DELETED.format(values=", ".join(self._lost)))
        super().clean()


class SharedInlineRows(SharedRows, forms.BaseInlineFormSet[Any, Any, Any]):
    pass


class ExpansionForm(SharedForm):
    """The abbreviation is typed, and made if it is new."""

    short = forms.CharField(
        label="Abbreviation",
        max_length=SHORT_LENGTH,
        validators=Abbreviation._meta.get_field("text").validators,
        widget=AdminTextInputWidget,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if instance := kwargs.get("instance"):
            kwargs["initial"] = {"short": instance.abbreviation.text}
        super().__init__(*args, **kwargs)

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean() or {}
        same = Expansion.objects.filter(
            abbreviation__text=cleaned.get("short"), text=cleaned.get("text")
        )
        if twin := same.exclude(pk=self.instance.pk).first():
            raise ValidationError({"text": f"The glossary has this already ({twin.status})."})
        return cleaned


class LimitedFileField(forms.FileField):
    def __init__(self, megabytes: int, **kwargs: Any) -> None:
        super().__init__(max_length=255, **kwargs)
        self.megabytes = megabytes

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value.size > self.megabytes * 2**20:
            raise ValidationError(
                f"The file is over {self.megabytes} MB. Split it, or use the command line."
            )
