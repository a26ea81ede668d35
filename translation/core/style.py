"""House style: which form of a term stands for a mention."""

import re

from expansion.core.glossary import Term
from translation.core.languages import Language, Phrase
from translation.core.slots import Form, Slot
from translation.core.syntax import DEFINITE

NAMES = {
    "short": "The short form, if there is one",
    "full": "Always the full form",
    "first": "Both at first, then the short form",
}
#: English nouns for people, whose plural Arabic treats differently from that of things.
_PERSON = re.compile(
    r"(?i)\b(?:person|people|member|prisoner|worker|officer|manager|minister|director|practitioner"
    r"|president|expert|engineer|nurse|teacher|doctor|refugee|migrant|seeker|defender|attendant"
    r"|assistant|adviser|advisor|secretary|coordinator|representative|volunteer|\w+ist)s?(?: of |$)"
)
_PEOPLE = re.compile(r"(?:child|patient|partner|adult|infant|person|troop|rebel|fighter)(?:s|ren)$")
_WOMEN = re.compile(r"(?:women|mothers|girls)$")
#: A term that is worded in the plural, in Arabic or French.
_PLURAL_HEAD = re.compile(r"\w{3,}(?:ات|ون|ين|[eratné]s|[ae]ux)\b")
#: Before these, a countable noun means many: `an IDP camp` is a camp of several.
_GROUPS = re.compile(r"camp|community|population|sector|industry|market|forum|coalition|settlement")


def wanted_form(style: str, slot: Slot, term: Term) -> Form:
    if style == "full" or slot.kind in ("long", "words"):
        return "full" if term.full else "short"
    introduced = slot.first and (style == "first" or _misleads(slot, term))
    if term.full and (slot.kind == "definition" or introduced):
        return "full" if term.short == term.full else "both"
    return "short" if term.short else "full"


def _misleads(slot: Slot, term: Term) -> bool:
    """Whether the short form is the English one, and better known in another meaning: ATM."""
    reading = slot.reading
    known = reading.expansion.popularity if reading.expansion else 0
    rivals = (option.expansion.popularity for option in reading.options)
    return term.short == slot.name and 0 < known < max(rivals, default=0)


def is_person(slot: Slot) -> bool:
    return bool(slot.meaning and _PERSON.search(slot.meaning.text))


def lacks_plural(slot: Slot, term: Term) -> bool:
    """Whether a plural mention has a binding term that is stored only in the singular."""
    singular = not (term.plural or term.gender.endswith("p") or _PLURAL_HEAD.match(term.full))
    return slot.plural and term.approved and singular


def wish(slot: Slot) -> str:
    """What the style asks for, as a part of a message."""
    if slot.form == "short" and slot.term:
        return f"the short form of {slot.name}, “{slot.term.short}”"
    return f"the full form of {slot.name}" + " with its abbreviation" * (slot.form == "both")


def phrase(form: Form, slot: Slot, term: Term, language: Language) -> Phrase:
    """The term in that form and in the mention's number, with its part in the sentence."""
    role = slot.role
    several = role.head_plural or bool(_GROUPS.fullmatch(role.head)) or bool(role.link)
    plural = slot.plural or (
        language.head_first and slot.modifier and several and bool(term.plural)
    )
    if language.head_first and role.count > 10:
        # Arabic counts more than ten of a thing with the singular.
        plural &= slot.modifier
    text = term.short if form == "short" else term.plural if plural and term.plural else term.full
    stored = term.short_gender if form == "short" else term.gender
    if language.head_first and slot.proper:
        # A loan word takes the gender of the name that it stands for.
        stored = stored or term.gender
    many = plural and (form == "short" or bool(term.plural) or not slot.stored)
    people = stored == "mp" or is_person(slot) or bool(re.search(r"ون\b|^\w{4,}و ", term.plural))
    if language.head_first and people and role.woman and not many:
        stored = "f"
    gender = language.gender(stored, text, plural=many, people=people)
    common = bool(term.plural) or (not slot.proper and (plural or role.determiner in DEFINITE))
    # An approved term is looked for as it is stored, so it keeps its plural.
    two = role.count == 2 and slot.plural and form == "full" and not term.approved
    itself = not role.head
    head_people = "mp" if _PEOPLE.search(role.head) or _PERSON.search(role.head) else ""
    return Phrase(
        text + f" ({term.short or slot.name})" * (form == "both"),
        gender,
        proper=slot.proper and not term.plural and not plural,
        definite=not role.indefinite
        or (language.head_first and slot.modifier and (plural or bool(role.link))),
        countable=common and form != "short",
        term=term,
        two=two,
        modifier=slot.modifier,
        possessive=slot.possessive and not itself,
        link=role.link,
        head_definite=not role.indefinite,
        head_plural=role.head_plural,
        head_subject=role.subject and not itself,
        head_people="fp" if _WOMEN.search(role.head) else head_people,
        count=role.count,
        subject=role.subject and itself,
        copula=role.copula,
        owns=role.owns,
        described=role.described,
        object=role.object,
        simple_object=role.simple_object,
        transitive=role.transitive,
        past=role.past,
        owned=role.owned,
        owner=role.determiner if itself else "",
        relative=role.relative,
        fixed=term.approved or form != "full",
    )
