"""The English that goes to the engine: mentions left, spelled out, or behind placeholders."""

import re
from collections.abc import Mapping

from expansion.core.mining.number import plural
from translation.core.literals import LITERAL, MARKER
from translation.core.slots import Slot, find_slots
from translation.core.units import Unit

_ARTICLE = re.compile(r"(?<![\w.'’-])(an?)(\s+[\"“‘'(]?)$", re.IGNORECASE)
_CONSONANT_SOUND = re.compile(r"eu|ewe|one\b|once|u[bcfgklrstv][aeiou]|uni(?![dmn])|ukr")
_VOWEL_SOUND = re.compile(r"[aeiou8]|hour|hono|honest|heir|x-")
_KEEPS_CASE = re.compile(rf"{LITERAL.pattern}|\b(?:I|\w*\d\w*)\b")
#: Inside a compound or a longer name, a name has no article: `anti-US`, `Amnesty UK`.
_INSIDE_A_NAME = re.compile(r"[-/(]$|\w\W+[A-Z]\w* $")


def spell_out(unit: Unit) -> str:
    """ETC's source: each mention with a known meaning is replaced by its expansion."""
    mentions = [slot for slot in find_slots(unit) if slot.kind == "mention"]
    return rewrite(unit, {s: expansion_of(s) for s in mentions if s.reading.expansion}, {})


def expansion_of(slot: Slot) -> str:
    """The slot's meaning in English, in the number that the mention has."""
    expansion = slot.reading.expansion
    if expansion is None:
        return slot.written
    return plural(expansion.text) if slot.plural else expansion.text


def rewrite(unit: Unit, spelled: Mapping[Slot, str], masked: Mapping[Slot, str]) -> str:
    """The sentence with words in some slots and placeholders in others."""
    text = sentence_case(unit)
    result, position = "", 0
    for slot in sorted([*spelled, *masked], key=lambda slot: slot.start):
        # The hour of `8pm` needs a space before anything else.
        result += re.sub(r"(?<=\d)$", " ", text[position : slot.start])
        if slot in masked:
            words = masked[slot]
        else:
            result, words = _fit(result, spelled[slot], slot)
        if slot.possessive:
            words += "'" if words.endswith("s") else "'s"
        # The last dot of `U.K.` may also be the one that ends the sentence.
        if text[slot.end - 1] == "." and not re.search(r"[\w.?!,;:]", text[slot.end :]):
            words += "."
        result += words
        position = slot.end
    return " ".join((result + text[position:]).split())


def sentence_case(unit: Unit) -> str:
    """A line in capitals, which engines translate badly, lowered except for its mentions."""
    if sum(map(str.islower, LITERAL.sub("", unit.text))) > 3 * len(unit.readings):
        return unit.text
    kept = {i for r in unit.readings for i in range(r.mention.start, r.mention.end)}
    kept |= {i for m in _KEEPS_CASE.finditer(unit.text) for i in range(*m.span())}
    others = "".join(c for i, c in enumerate(unit.text) if i not in kept and c.isalpha())
    if len(others) < 5 or not others.isupper():
        return unit.text
    kept.add(len(re.split(r"\w", MARKER.sub(lambda m: " " * len(m[0]), unit.text))[0]))
    return "".join(c if i in kept else c.lower()[0] for i, c in enumerate(unit.text))


def _fit(before: str, words: str, slot: Slot) -> tuple[str, str]:
    """Mend the article before an expansion, and its capital at the start of a sentence."""
    expansion = slot.reading.expansion
    if slot.determiner or slot.modifier:
        words = re.sub(r"^[Tt]he ", "", words)
    elif expansion and expansion.takes_the and not _INSIDE_A_NAME.search(before[-80:]):
        words = words if words.lower().startswith("the ") else f"the {words}"
    if article := _ARTICLE.search(before):
        before = before[: article.start() + 1] + "n" * _vowel_sound(words) + article[2]
    if not re.search(r"\w", before):
        words = words[0].upper() + words[1:]
    return before, words


def _vowel_sound(words: str) -> bool:
    if re.match(r"[A-Z]{1,3}\b", words):
        return words[0] in "AEFHILMNORSX"
    return bool(_VOWEL_SOUND.match(words.lower()) and not _CONSONANT_SOUND.match(words.lower()))
