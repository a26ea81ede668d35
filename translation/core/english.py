"""The English that goes to the engine: mentions left, spelled out, or behind placeholders."""

import re
from collections.abc import Sequence

from expansion.core.mining.number import plural
from translation.core import ordinary
from translation.core.languages import Language
from translation.core.literals import LITERAL, MARKER
from translation.core.slots import Slot, find_slots
from translation.core.units import Unit

_ARTICLE = re.compile(r"(?<![\w.'’-])(an?)(\s+[\"“‘'(]?)$", re.IGNORECASE)
_CONSONANT_SOUND = re.compile(r"eu|ewe|one\b|once|u[bcfgklrstv][aeiou]|uni(?![dmn])|ukr")
_VOWEL_SOUND = re.compile(r"[aeiou8]|hour|hono|honest|heir|x-")
_KEEPS_CASE = re.compile(rf"{LITERAL.pattern}|\b(?:I|\w*\d\w*)\b")
#: Inside a compound or a longer name, a name has no article: `anti-US`, `Amnesty UK`.
_INSIDE_A_NAME = re.compile(r"[-/(]$|\w\W+[A-Z]\w* $")
#: What follows a participle when its hyphen is undone, where that is not "by".
_LINKS = {
    "born": "born in",
    "made": "made in",
    **{word: f"{word} to" for word in ("connected", "exposed", "oriented")},
    **{word: f"{word} with" for word in ("aligned", "allied")},
    **{word: f"{word} on" for word in ("focused", "centred", "centered", "listed")},
}
_HEADS_WITH_OF = ("survivor", "survivors", "risk", "risks")


def spell_out(unit: Unit) -> str:
    """ETC's source: each mention with a sure meaning is replaced by its expansion."""
    mentions = [slot for slot in find_slots(unit) if slot.kind == "mention" and slot.meaning]
    return rewrite(unit, [(slot, None) for slot in mentions])


def without_mentions(unit: Unit, slots: Sequence[Slot]) -> str:
    """For comparing numbers: the digits of `G7` may go when it is spelled out."""
    return rewrite(unit, [(slot, "_") for slot in slots if not slot.measure])


def expansion_of(slot: Slot) -> str:
    """The slot's meaning in English, in the number that the mention has."""
    if slot.meaning is None:
        return slot.written
    return plural(slot.meaning.text) if slot.plural else slot.meaning.text


def rewrite(
    unit: Unit, changes: Sequence[tuple[Slot, str | None]], language: Language | None = None
) -> str:
    """The sentence with a placeholder in each of these slots, or for None the slot's expansion."""
    text = sentence_case(unit)
    result, position = "", 0
    limits = [slot.start for slot, _ in changes[1:]] + [len(text)]
    for (slot, mask), limit in zip(changes, limits, strict=False):
        # The hour of `8pm` needs a space before anything else.
        result += re.sub(r"(?<=\d)$", " ", text[position : slot.start])
        position = slot.end
        if mask is None and slot.ordinary and (edit := ordinary.in_words(text, slot.reading)):
            result += edit.new
            continue
        if mask is None:
            result, words = _fit(result, expansion_of(slot), slot)
        elif language and (turned := _turned(slot, mask, text[slot.end : limit], language)):
            result, words = _with_article(result, turned[0])
            position += turned[1]
        else:
            words = mask
        if slot.possessive:
            words += "'" if words.endswith("s") else "'s"
        # The last dot of `U.K.` may also be the one that ends the sentence.
        if text[slot.end - 1] == "." and not re.search(r"[\w.?!,;:]", text[slot.end :]):
            words += "."
        result += words
    return " ".join((result + text[position:]).split())


def supplies_link(slot: Slot, language: Language) -> bool:
    """Whether the `backed` of `UN-backed` is kept from the engine, and put in with the term."""
    return bool(slot.modifier and slot.meaning) and slot.role.link in language.participles


def _turned(slot: Slot, mask: str, after: str, language: Language) -> tuple[str, int] | None:
    """A placeholder before a noun, reworded so that an engine puts the noun first.

    `XQZ1-built road` becomes `road built by XQZ1`, and `XQZ1 patients` becomes `XQZ1's patients`.
    Returns the new words, and how much of the text `after` the slot they take in.
    """
    role = slot.role
    taken = f"{role.link} {role.head}"
    if not (language.head_first and slot.modifier and slot.meaning):
        return None
    if supplies_link(slot, language):
        plain = role.indefinite or role.head.endswith("s")
        return (
            (f"{role.head} of {mask}", len(taken) + 1)
            if plain and after[1:].startswith(taken)
            else (mask, len(role.link) + 1)
        )
    if role.determiner[-1:].isdigit() or not after[bool(role.link) :].startswith(taken):
        return None
    if role.link:
        link = _LINKS.get(role.link, f"{role.link} by")
        return f"{role.head} {link} {mask}", len(taken) + 1
    if role.head in _HEADS_WITH_OF:
        return f"{role.head} of {mask}", len(taken)
    return None if role.indefinite else (f"{mask}'s", 0)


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
    """An expansion, with `the` where it needs one."""
    if slot.role.determiner or slot.modifier:
        words = re.sub(r"^[Tt]he ", "", words)
    elif slot.meaning and slot.meaning.takes_the and not _INSIDE_A_NAME.search(before[-80:]):
        words = words if words.lower().startswith("the ") else f"the {words}"
    return _with_article(before, words)


def _with_article(before: str, words: str) -> tuple[str, str]:
    """Mend `a` or `an` before the words, and their capital at the start of a sentence."""
    if article := _ARTICLE.search(before, max(len(before) - 20, 0)):
        before = before[: article.start() + 1] + "n" * _vowel_sound(words) + article[2]
    if not re.search(r"\w", before):
        words = words[0].upper() + words[1:]
    return before, words


def _vowel_sound(words: str) -> bool:
    if re.match(r"[A-Z]{1,3}\b", words):
        return words[0] in "AEFHILMNORSX"
    return bool(_VOWEL_SOUND.match(words.lower()) and not _CONSONANT_SOUND.match(words.lower()))
