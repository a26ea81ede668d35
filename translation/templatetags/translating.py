import re
from collections.abc import Sequence

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from translation.core import languages
from translation.core.languages.base import Language
from translation.core.marks import Mark
from translation.core.results import Problem
from translation.jobs import editing
from translation.models import Sentence
from translation.views import display

register = template.Library()

HOW_IT_WORKS = {
    "LT": "The engine gets the sentence as it is.",
    "ETC": "The engine gets it with the abbreviation spelled out.",
    "ETOC": "The engine leaves a gap, and the glossary's term goes in it.",
    "TT": "The same gap, filled with the abbreviation's sound or short form.",
    "MIX": "Each abbreviation is treated in the way that suits it best.",
}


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
def changed_to(old: str, new: str) -> SafeString:
    return display.changes(old, new)


@register.filter
def problems(sentence: Sentence) -> list[Problem]:
    return editing.problems(sentence)


@register.filter
def isolating_quotes(message: str) -> SafeString:
    """An English message whose quoted Arabic does not pull the words around it out of order."""
    return mark_safe(re.sub("(?<=“)([^“”]+)(?=”)", r"<bdi>\1</bdi>", escape(message)))


@register.filter
def language_name(code: str) -> str:
    return languages.get(code).name


@register.filter
def how_it_works(method: str) -> str:
    return HOW_IT_WORKS[method]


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
