"""Finding the places where a text spells an abbreviation out."""

import re

from expansion.core.analysis import Definition, Span

_SHORT = re.compile(r"\(([A-Z][\w&]{0,8}[A-Z])s?\)")


def find_definitions(text: str) -> list[Definition]:
    """The definitions in a text, in order."""
    found = []
    for match in _SHORT.finditer(text):
        end = position = match.start() - 1
        letters = [letter for letter in match[1].lower() if letter.isalpha()]
        while letters and position > max(0, end - 100):
            position -= 1
            initial = position == 0 or not text[position - 1].isalnum()
            if text[position].lower() == letters[-1] and (initial or len(letters) > 1):
                letters.pop()
        if not letters:
            short = Span(match.start() + 1, match.end() - 1)
            long, whole = Span(position, end), Span(position, match.end())
            found.append(Definition(match[1], text[position:end], short, long, whole))
    return found
