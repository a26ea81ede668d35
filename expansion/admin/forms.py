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
from rapidfuzz.distance import OSA

from expansion.core.glossary import key
from expansion.core.lettering import term_fault
from expansion.models import Abbreviation, Expansion, PlainTerm, Term
from expansion.models.glossary import CURATOR, SHORT_LENGTH, folded

APPROVED = Term.Status.APPROVED
_PARTS = ("short", "plural", "gender", "short_gender", "variants")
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
        if {"short", "text"}.intersection(self.changed_data) and "short" in cleaned:
            refuse_twin(cleaned["short"], cleaned.get("text", ""), self.instance.pk)
        return cleaned


class ExpansionRowForm(SharedForm):
    """A row of the table on an abbreviation's page."""

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean() or {}
        if "text" in self.changed_data and (owner := cleaned.get("abbreviation")):
            refuse_twin(owner.text, cleaned.get("text", ""), self.instance.pk)
        return cleaned


def refuse_twin(short: str, text: str, pk: int | None) -> None:
    for twin in Expansion.objects.filter(abbreviation__key=key(short)).exclude(pk=pk or 0):
        if folded(twin.text) == folded(text):
            raise ValidationError(
                {"text": f"The glossary has this already: “{twin}” ({twin.status})."}
            )


class TermForm(SharedForm):
    """What a curator types is approved, and a new term keeps no part of the old one."""

    def clean(self) -> dict[str, Any] | None:
        cleaned, term = super().clean() or {}, self.instance
        typed = {*self.changed_data}
        if "full" not in cleaned or not typed.intersection(("full", "forbidden", *_PARTS)):
            return cleaned
        full, forbidden = cleaned["full"], cleaned.get("forbidden", term.forbidden)
        if not (full or forbidden):
            raise ValidationError({"full": "Type the term, or at least a form to forbid."})
        language = cleaned.get("language", term.language)
        if "full" in typed and (fault := term_fault(full, language, self._english(cleaned))):
            raise ValidationError({"full": fault})
        values = {"source": CURATOR} | ({} if "status" in typed else {"status": APPROVED})
        values |= dict.fromkeys(outdated_parts(term.full, full) - typed, "")
        for name, value in values.items():
            setattr(term, name, value)
            cleaned |= {name: value} if name in self.fields else {}
        return cleaned

    def _english(self, cleaned: dict[str, Any]) -> list[str]:
        owner = cleaned.get("expansion") or getattr(self.instance, "expansion", None)
        typed = [self.data.get(name, "") for name in ("short", "text") if self.prefix]
        if owner and owner.pk:
            return [owner.text, owner.abbreviation.text, *typed]
        return [cleaned.get("text") or getattr(self.instance, "text", ""), *typed]


class PlainTermForm(TermForm):
    def clean(self) -> dict[str, Any] | None:
        cleaned, term = super().clean() or {}, self.instance
        same = PlainTerm.objects.exclude(pk=term.pk).filter(
            key=PlainTerm.key_of(cleaned.get("text", term.text)),
            language=cleaned.get("language", term.language),
            glossary=cleaned.get("glossary", term.glossary),
        )
        if twin := same.first():
            raise ValidationError(f"That glossary has “{twin.text}” already. Edit that one.")
        return cleaned


def outdated_parts(old: str, new: str) -> set[str]:
    """The parts of a term that go when its full form is replaced. Mending a letter keeps them."""
    return {*_PARTS} if old and OSA.distance(old, new) > 1 else set()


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
