"""Fitting the words around a term to it. The engine chose them without knowing the term."""

import regex

from translation.core.languages.arabic import inflection
from translation.core.languages.arabic.inflection import FUNCTION_WORDS, PREPOSITIONS, is_adjective
from translation.core.languages.base import Phrase, word_set
from translation.core.word_classes import arabic_class, arabic_verbs

_LAST_WORD = regex.compile(r"(?<![\p{L}\p{M}])([ء-ي][ء-ي\p{M}]*) $")
NEXT_WORD = regex.compile(r" ([ء-ي][ء-ي\p{M}]*)(?!\w)")
#: After these a subject is in the accusative.
LIKE_INNA = regex.compile("[وف]?(?:[بلك]?أن|إن|لكن|لعل)")
_QUANTIFIERS = word_set("جميع كل بعض معظم أغلب عدة")
_IMPERSONAL = word_set("يمكن يجب ينبغي يتعين يرجى")
#: Masculine, feminine, and plural of people.
_PRONOUNS = (("هو", "هي", "هم"), ("الذي", "التي", "الذين"), ("هذا", "هذه", "هؤلاء"))
_SUFFIXES = {"m": "ه", "f": "ها", "mp": "هم"}
_SUFFIXED = regex.compile(r"(?<![\p{L}\p{M}])(?![وفبك]?ال|لل)([ء-ي]{2,}?)(ها|هم|ه)(?!\w)")
_OWN_LAST_LETTER = word_set("هذه مياه اتجاه تجاه وجه أوجه شبه انتباه فقه أهم سهم أسهم فهم ساهم")
NUMERAL = regex.compile(
    r"(?:\d|\b[وبل]?(?:ثلاث|أربع|خمس|ست|سبع|ثماني?|تسع|عشر)(?:ة|ون|ين)?|\bم[ا]?ئة) $"
)
_OWNERS = {"my": "بي", "your": "بك", "our": "بنا", "his": "به", "her": "بها", "their": "بهم"}
_BELONGING = regex.compile(r" الخاص(?:ة|ون|ين)?(?= ب(?:ي|ك|كم|نا|ها?|هم)\b)")
#: An adjective of origin, or a participle with its preposition: الكيني, التابعة للوزارة.
_DESCRIBES = regex.compile(r" ال(?:\w+ية?\b|(?:تابع|بالغ|عامل|مملوك|موجود|صادر|معني)ة?\b)")
_RELATIVE = regex.compile(r"(?P<comma>،?) (?P<pronoun>الذي|التي) (?P<verb>\w+)")
_NEGATIONS = regex.compile(r"(?: (?:(?:لا )?(?:يجب|يمكن|ينبغي) (?:أن|ألا)|لا|لم|لن|قد|سوف))?")


def last_word(before: str) -> str:
    match = _LAST_WORD.search(before[-40:])
    return match[1] if match else ""


def is_nominative(before: str, subject: bool) -> bool:
    word = last_word(before)
    governed = word in PREPOSITIONS or word in _QUANTIFIERS
    return subject and not governed and not LIKE_INNA.fullmatch(word)


def opens_clause(before: str) -> bool:
    """Whether only a verb, and perhaps "the persons", stands before a subject."""
    rest = before.removesuffix("الأشخاص ").strip()
    return not rest or (" " not in rest and is_verb(rest, sure=False) and rest not in _IMPERSONAL)


def lacks_verb(before: str, phrase: Phrase) -> bool:
    """Whether a subject follows a noun that the engine made of its verb: توزيع, تغطية."""
    shaped = regex.fullmatch("ت(?:..ي.|..ية) ", before)
    return phrase.subject and bool(shaped) and not is_verb(before.strip(), sure=False)


def is_accusative(before: str, phrase: Phrase) -> bool:
    """Whether a term is surely an object, or is counted by a number from 11 to 99."""
    if NUMERAL.search(before):
        return phrase.count % 100 > 10
    word = last_word(before)
    after_subject = phrase.simple_object and regex.fullmatch(r"(\w+) ال\w+ ", before)
    verb = after_subject[1] if after_subject else word
    # After تم and يمكن, the Arabic subject is what English has as an object.
    personal = not regex.fullmatch("[وس]?(?:[يت]?تمت?|[يت]وجد|يلزم|كانت?|[يت]كون)", verb)
    return phrase.object and is_verb(verb) and personal and verb not in _IMPERSONAL


def with_owner(before: str, phrase: Phrase, after: str) -> str:
    """What follows a term that has an owner. Few terms can head a construct or take a suffix."""
    if phrase.modifier or phrase.possessive:
        return after
    people = "الخاصون" if is_nominative(before, phrase.subject) else "الخاصين"
    belonging = {"m": "الخاص", "f": "الخاصة", "fp": "الخاصة", "mp": people}.get(phrase.gender)
    following = NEXT_WORD.match(after)
    word = following[1] if following else ""
    if belonging and (match := _BELONGING.match(after)):
        return f" {belonging}{after[match.end() :]}"
    if belonging and phrase.owner in _OWNERS and not (phrase.described or phrase.proper):
        said = regex.search(r"الخاص|لدي|\w\w(?:ك|كم|نا|ها?|هم) \0", f"{before}\0{after[:40]}")
        return after if said else f" {belonging} {_OWNERS[phrase.owner]}{after}"
    prefixed = word[:1] in "وبل" and not arabic_class(word)
    if not phrase.owned or prefixed or word in FUNCTION_WORDS or is_verb(word):
        return after
    if arabic_class(inflection.without_article(word)) == "adjective" or _DESCRIBES.match(after):
        return after
    return f" {inflection.attach('ل', word)}{after[len(word) + 1 :]}"


def agreeing(before: str, phrase: Phrase, after: str) -> tuple[str, str]:
    """The verb, adjective and pronouns next to a term, in its gender and number."""
    gender = {"fp": "f"}.get(phrase.gender, phrase.gender)
    if gender not in _SUFFIXES or phrase.modifier or phrase.possessive:
        return before, after
    word = last_word(before)
    verb_first = phrase.subject and is_verb(word, sure=False)
    if phrase.subject and not verb_first and _classifies(word) and not lacks_verb(before, phrase):
        return before, after
    if phrase.subject and phrase.past and gender == "f" and before == f"{word} " and not verb_first:
        # A first word before the subject is a verb, even if it is too rare to be listed.
        regular = regex.fullmatch("(?!ال|ي)[ء-ي]{2,}[^اىةتي]", word) and not arabic_class(word)
        before = f"{word}ت " if regular and word not in FUNCTION_WORDS else before
    elif word:
        # Before its subject a verb is singular, whatever the subject's number.
        new = (
            conjugated(word, gender[0], phrase)
            if verb_first
            else _pronoun(word, gender, _PRONOUNS[2:])
        )
        before = f"{before.removesuffix(f'{word} ')}{new} "
    if phrase.simple_object and (match := regex.fullmatch(r"(\w+) (\w+) ", before)):
        # The engine took the subject and the placeholder for a construct phrase.
        before = f"{match[1]} {inflection.definite(match[2])} "
    if verb_first and phrase.transitive and after.startswith(" وال"):
        # The engine joined the object to the subject with "and".
        after = f" {after[2:]}"
    start = 0
    if phrase.described and (match := NEXT_WORD.match(after)) and is_adjective(match[1]):
        new = _adjective(match[1], gender, before, phrase)
        after, start = f" {new}{after[match.end() :]}", len(new) + 1
    if phrase.relative and (match := _RELATIVE.match(after, start)):
        verb = match["verb"]
        verb = conjugated(verb, gender, phrase) if is_verb(verb) else verb
        # An indefinite noun takes no relative pronoun.
        needed = phrase.definite or phrase.proper or match["comma"]
        pronoun = f" {_pronoun(match['pronoun'], gender, _PRONOUNS)}" if needed else ""
        after = f"{after[:start]}{match['comma']}{pronoun} {verb}{after[match.end() :]}"
    negation = _NEGATIONS.match(after, start)
    if phrase.subject and negation and (match := NEXT_WORD.match(after, negation.end())):
        new = _pronoun(match[1], gender, _PRONOUNS[:2])
        if not verb_first and is_verb(new, sure=False):
            new = conjugated(new, gender, phrase)
            if gender == "mp" and negation[0].endswith(("أن", "ألا", "لم", "لن")):
                new = regex.sub("(?<=^ي.{3,})ون$", "وا", new)
        elif phrase.copula and _is_predicate(new):
            new = _adjective(new, gender, before, phrase)
            new += "اً" if verb_first and gender == "m" and new != match[1] else ""
        after = after[: match.start(1)] + new + after[match.end() :]
    return before, _owned(after, gender) if phrase.subject and phrase.owns else after


def _split_verb(word: str) -> tuple[str, str] | None:
    for prefix in ("", "و", "ف", "س", "وس"):
        verb = inflection.unvowelled(word).removeprefix(prefix)
        if word.startswith(prefix) and (verb in arabic_verbs("f") or verb in arabic_verbs("m")):
            return prefix, verb
    return None


def is_verb(word: str, *, sure: bool = True) -> bool:
    """Unless `sure`, a word such as طلب counts, which can also be a noun."""
    split = _split_verb(word)
    return (
        bool(split)
        and word not in FUNCTION_WORDS
        and not (sure and split and arabic_class(split[1]))
    )


def conjugated(word: str, gender: str, phrase: Phrase) -> str:
    prefix, verb = _split_verb(word) or ("", word)
    # تقدم can be masculine and past, or feminine and present. The English tense tells which.
    either = verb in arabic_verbs("f") and verb in arabic_verbs("m")
    if verb in _IMPERSONAL or (either and phrase.past != (gender == "f")):
        return word
    new = arabic_verbs(gender[0]).get(verb, verb)
    if gender == "mp" and new[-1] not in "اىيو":
        new += "ون" if new.startswith("ي") else "وا"
    return word if new == verb else prefix + new


def _classifies(word: str) -> bool:
    """Whether it is a noun that the engine put before a name, and made the subject: شركة."""
    return arabic_class(word) == "noun" and word not in _QUANTIFIERS | FUNCTION_WORDS


def _is_predicate(word: str) -> bool:
    # A participle such as مسؤول is listed as a noun, which it can also be.
    return not inflection.has_article(word) and (
        is_adjective(word) or bool(regex.fullmatch("م..و.", word))
    )


def _pronoun(word: str, gender: str, kinds: tuple[tuple[str, str, str], ...]) -> str:
    return next((forms[[*_SUFFIXES].index(gender)] for forms in kinds if word in forms), word)


def _adjective(word: str, gender: str, before: str, phrase: Phrase) -> str:
    stem = regex.sub("(?:ة|اً|ًا)$", "", word)
    if gender == "mp":
        plural = stem + ("ون" if is_nominative(before, phrase.subject) else "ين")
        return plural if arabic_class(inflection.without_article(plural)) else word
    if gender == "m":
        return stem if word.endswith("ة") else word
    stem = regex.sub("(?<=ي)ء$", "ئ", stem)
    return f"{stem}ة" if arabic_class(inflection.without_article(f"{stem}ة")) else word


def _owned(after: str, gender: str) -> str:
    """The first pronoun suffix soon after the subject stands for the English `its` or `their`."""
    aside = regex.match("، (?:الذي|التي)[^،]*،", after)
    start = aside.end() if aside else 0
    for match in _SUFFIXED.finditer(
        after, start, start + len(" ".join(after[start:].split(" ")[:7]))
    ):
        if match[0].lstrip("وبل") not in _OWN_LAST_LETTER and not arabic_class(match[0]):
            return after[: match.end(1)] + _SUFFIXES[gender] + after[match.end() :]
    return after
