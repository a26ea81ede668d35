"""Forms with which two people who edit one row at once lose nothing.

Each field carries the value that its user saw. A field that they left alone keeps whatever is
stored now. One that both changed is shown again with the other's value, and nothing is saved.
"""

from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminTextInputWidget
from django.core.exceptions import ValidationError
from django.db.models import Model

from expansion.models import Abbreviation, Expansion
from expansion.models.glossary import SHORT_LENGTH

CONFLICT = (
    "Somebody else changed this to “{value}” while you were editing. "
    "Save again to replace that with yours."
)
DELETED = "Somebody deleted this row while you were editing. Copy your text, then reload the page."


def _comparable(value: Any) -> Any:
    if isinstance(value, list):
        return sorted(str(item.pk if isinstance(item, Model) else item) for item in value)
    if value is False or value is None:
        return ""
    return str(value.pk if isinstance(value, Model) else value).replace("\r\n", "\n").strip()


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


def _text(value: Any) -> str:
    return "" if value is None else str(value)


class SharedRows(forms.BaseModelFormSet[Any, Any]):
    """Rows of which somebody else may have deleted some since the page was opened."""

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        if not self.is_bound or index is None or index >= self.initial_form_count():
            return
        if form.instance.pk is None:
            editable = [name for name in form.fields if form.add_initial_prefix(name) in self.data]
            for name in editable:
                form.fields[name].show_hidden_initial = True
            if set(form.changed_data) & set(editable):
                form.full_clean()
                form.errors.clear()
                form.add_error(None, DELETED)
            else:
                form.changed_data, form.empty_permitted = [], True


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
