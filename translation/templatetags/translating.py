from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from translation.core.languages.base import Language
from translation.core.marks import Mark
from translation.models import Sentence
from translation.views import display

register = template.Library()


@register.filter
def with_marks(text: str, marks: Sequence[Mark]) -> SafeString:
    return display.with_marks(text, marks)


@register.filter
def marked_source(sentence: Sentence) -> SafeString:
    return display.with_marks(sentence.unit.text, sentence.marks, sentence.start)


@register.filter
def in_language(text: str, language: Language) -> SafeString:
    return display.isolated(text, language.rtl)


@register.simple_tag
def columns(sentence: Sentence, language: Language, selector: str) -> Sequence[display.Column]:
    if sentence.outcome is None:
        return []
    return display.columns(sentence.outcome, language.rtl, per_token=selector != "paper")


@register.filter
def percent(share: float) -> str:
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


@register.filter
def duration(seconds: int) -> str:
    return f"{max(5, 5 * round(seconds / 5))} s" if seconds < 90 else f"{round(seconds / 60)} min"


@register.filter
def with_command(note: str) -> str:
    """A note that ends in a command, with that set as code."""
    before, start, rest = note.partition("./run ")
    return format_html("{}<code>{}</code>", before, start + rest) if start else note
