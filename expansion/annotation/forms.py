from typing import Any

from django import forms
from django.core.validators import FileExtensionValidator, RegexValidator

from expansion.annotation import uploads
from expansion.annotation.models import MOST_ANNOTATORS, Kind, Refused
from expansion.models.glossary import LONG_LENGTH, SHORT_LENGTH


class Form(forms.Form):
    def checked(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refused(next(iter(self.errors.values()))[0])
        return self.cleaned_data


class Words(forms.CharField):
    """A short text with a letter in it, on one line."""

    def __init__(self, what: str, most: int, required: bool = True) -> None:
        super().__init__(
            required=required,
            max_length=most,
            validators=[RegexValidator(r"[^\W\d_]", f"{what} needs a letter.")],
            error_messages={
                "required": f"{what} needs a letter.",
                "max_length": f"{what} has at most {most} characters.",
            },
        )

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class AnswerForm(Form):
    kind = forms.ChoiceField(choices=Kind.choices, required=False)
    wording = Words("An expansion", LONG_LENGTH, required=False)
    everywhere = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["kind"] = data.get("kind") or Kind.EXPANSION
        if data["kind"] != Kind.EXPANSION:
            data["wording"] = ""
        elif not data.get("wording") and not self.errors:
            raise forms.ValidationError("Type the expansion first.")
        return data


class MissedForm(Form):
    word = Words("An abbreviation", SHORT_LENGTH)
    near = forms.IntegerField(required=False)


class RulesForm(Form):
    annotators = forms.IntegerField(min_value=1, max_value=MOST_ANNOTATORS)


class UploadForm(forms.Form):
    file = forms.FileField(
        required=False,
        validators=[FileExtensionValidator(uploads.EXTENSIONS)],
        widget=forms.FileInput({"accept": ",".join(f".{e}" for e in uploads.EXTENSIONS)}),
    )
    text = forms.CharField(required=False, widget=forms.Textarea({"rows": 5}))

    def clean(self) -> dict[str, Any]:
        """Gives `files`: the name and the content of each thing to read."""
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").encode()
        if max(file.size if file else 0, len(text)) > uploads.MAX_MEGABYTES * 2**20:
            raise forms.ValidationError(f"The limit is {uploads.MAX_MEGABYTES} MB. Split it.")
        files = [(file.name, file.read())] if file else []
        files += [("Pasted text", text)] if text else []
        if not files and not self.errors:
            raise forms.ValidationError("Choose a file, or paste a text.")
        return {**self.cleaned_data, "files": files}
