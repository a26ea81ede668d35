"""The regular singular and plural of an expansion."""

import re

# The noun that takes the ending is the last word, or the one before "of": Members of Parliament.
_HEAD = re.compile(r"[A-Za-z]+(?= of )|[A-Za-z]+$")
_SINGULAR = (
    (re.compile(r"(?i)(series|species|news|ss|us|is)$"), r"\1"),
    (re.compile(r"ies$"), "y"),
    (re.compile(r"yses$"), "ysis"),
    (re.compile(r"(ss|x|ch|sh|[^aeo]us|[Gg]as)es$"), r"\1"),
    (re.compile(r"s$"), ""),
)
_PLURAL = (
    (re.compile(r"(?<=[^aeiou])y$"), "ies"),
    (re.compile(r"(ss|x|ch|sh|us)$"), r"\1es"),
    (re.compile(r"(?<!s)$"), "s"),
)


def singular(text: str) -> str:
    return _inflect(text, _SINGULAR)


def plural(text: str) -> str:
    return _inflect(text, _PLURAL)


def _inflect(text: str, rules: tuple[tuple[re.Pattern[str], str], ...]) -> str:
    if head := _HEAD.search(text):
        for ending, replacement in rules:
            word, changed = ending.subn(replacement, head[0], count=1)
            if changed:
                return text[: head.start()] + word + text[head.end() :]
    return text
