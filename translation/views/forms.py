"""What the page sends."""

from typing import Any

from django import forms

from expansion.core import rankers
from expansion.core.analysis import Choice
from expansion.glossary.expanding import glossary_names
from translation.core import languages, selectors, style
from translation.core.options import Options
from translation.engines import registry
from translation.models import records

MAX_CHOICES = 5000
#: In the menu even without an engine, so that people find out that they can have it.
ALWAYS_LISTED = ("ar", "fr")


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # Browsers send CRLF but count LF, and the page's offsets must be the server's.
        return str(value or "").replace("\r\n", "\n").replace("\r", "\n")


class ChoicesField(forms.JSONField):
    def to_python(self, value: Any) -> Any:
        try:
            return records.load(list[Choice], super().to_python(value) or [])[-MAX_CHOICES:]
        except (ValueError, RecursionError) as error:
            raise forms.ValidationError("The page sent choices that cannot be read.") from error


def _select(names: dict[str, str]) -> forms.CharField:
    """Any value passes here: `admission.settle` judges them, for the page and the command alike."""
    return forms.CharField(required=False, widget=forms.Select(choices=list(names.items())))


class DraftForm(forms.Form):
    """The text in the editor with its options. `job` is the result on show, if there is one."""

    text = TextField(required=False)
    choices = ChoicesField(required=False)
    job = forms.UUIDField(required=False)
    #: The request is about that result, whatever the editor holds by now.
    of_job = forms.BooleanField(required=False)
    #: A first look will do, because the page asks again once the typing stops.
    quick = forms.BooleanField(required=False)
    language = _select({})
    engine = _select({})
    ranker = _select(dict(rankers.NAMES))
    selector = _select(dict(selectors.NAMES))
    style = _select(dict(style.NAMES))
    glossary = _select({})
    #: A second glossary, which counts where the first has nothing.
    field = _select({})
    confidential = forms.BooleanField(required=False)
    comments = forms.BooleanField(required=False)
    shared = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offers = registry.offers()
        codes = (*ALWAYS_LISTED, *(offer.language for offer in offers))
        names = {code: languages.get(code).name for code in codes}
        asked = self["language"].value()
        #: The language whose engines the page offers.
        self.target: str = asked if asked in names else next(iter(names), "")
        self.glossaries = glossary_names()
        for name in ("glossary", "field"):
            self.fields[name].widget.choices = [("", "None"), *((n, n) for n in self.glossaries)]
        first, _, second = self.initial.get("glossary", "").partition("|")
        self.initial = {**self.initial, "glossary": first, "field": second}
        self.fields["language"].widget.choices = names
        self.engines = {o.name: o.label for o in offers if o.language == self.target}
        self.fields["engine"].widget.choices = self.engines

    @property
    def options(self) -> Options:
        given = {name: self.cleaned_data[name] for name in vars(Options())}
        both = dict.fromkeys(filter(None, (given["glossary"], self.cleaned_data["field"])))
        given["glossary"] = "|".join(both)
        return Options(**{name: value for name, value in given.items() if value})

    @property
    def first_error(self) -> str:
        return next((str(errors[0]) for errors in self.errors.values()), "")


class MentionForm(DraftForm):
    start = forms.IntegerField(min_value=0)
    #: The answer is for all the mentions that now have this one's meaning.
    everywhere = forms.BooleanField(required=False)


class SettleForm(DraftForm):
    #: How many of the most frequent doubts the translator has passed over.
    skipped = forms.IntegerField(min_value=0, required=False)


class AnswerForm(MentionForm):
    """`expansion` is a listed one and `own` a typed one; `action` says which is meant."""

    action = forms.ChoiceField(
        choices=[(a, a) for a in ("own", "dismiss", "undo", "term")], required=False
    )
    expansion = forms.CharField(required=False, max_length=300)
    own = forms.CharField(required=False, max_length=300)
    #: With the action "term": the job's own term for the meaning, which may go to a curator too.
    term = forms.CharField(required=False)
    propose = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        action = data.get("action")
        answer = " ".join(data.get("own" if action == "own" else "expansion", "").split())
        if action in ("dismiss", "undo", "term"):
            data["answer"] = None
        elif answer:
            data["answer"] = answer
        else:
            raise forms.ValidationError("Type what the abbreviation stands for.")
        return data
