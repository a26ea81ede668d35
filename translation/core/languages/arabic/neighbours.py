"""Fitting the words around a term to it. The engine chose them without knowing the term."""

import regex

from translation.core.languages.arabic import inflection
from translation.core.languages.arabic.inflection import FUNCTION_WORDS, PREPOSITIONS, is_adjective
from translation.core.languages.arabic.wordings import PARTICIPLES
from translation.core.languages.base import Phrase, word_set
from translation.core.word_classes import arabic_class, arabic_verbs

_LAST_WORD = regex.compile(r"(?<![\p{L}\p{M}])([ء-ي][ء-ي\p{M}]*) $")
_NEXT_WORD = regex.compile(r" ([ء-ي][ء-ي\p{M}]*)(?!\w)")
_DEFINITE = regex.compile(r"(?P<prefix>[وف]?(?:[بك]?(?=ال)|ل(?=ل)))ا?ل(?P<noun>.{2,})")
#: Definite words that never head a construct phrase.
_NO_HEADS = word_set("ذي تي ذين آن يوم أمس")
#: After these a subject is in the accusative.
_LIKE_INNA = regex.compile("[وف]?(?:[بلك]?أن|إن|لكن|لعل)")
_IMPERSONAL = word_set("يمكن يجب ينبغي يتعين يرجى")
#: Nouns that take a preposition where others take a construct: الناجون من العنف.
_LINKS = (
    (regex.compile("(?:ناج|متضرر|مستفيد|متعاف)(?:ون|ين|يات|ات)|وقاية|تعافي"), "من "),
    (regex.compile("مصاب(?:ون|ين|ات)|[إا]صاب(?:ة|ات)|عدوى|توعية|امتثال"), "ب"),
    (regex.compile("(?:باحث|عامل|مشارك|متخصص)(?:ون|ين|ات)"), "في "),
)
#: Masculine, feminine, and plural of people.
_PRONOUNS = (("هو", "هي", "هم"), ("الذي", "التي", "الذين"), ("هذا", "هذه", "هؤلاء"))
_SUFFIXES = {"m": "ه", "f": "ها", "mp": "هم"}
_SUFFIXED = regex.compile(r"(?<![\p{L}\p{M}])(?![وفبك]?ال|لل)([ء-ي]{2,}?)(ها|هم|ه)(?!\w)")
_OWN_LAST_LETTER = word_set("هذه مياه اتجاه تجاه وجه أوجه شبه انتباه فقه أهم سهم أسهم فهم ساهم")
_NEGATIONS = regex.compile(r"(?: (?:لا|لم|لن|قد|سوف))?")


def last_word(before: str) -> str:
    match = _LAST_WORD.search(before[-40:])
    return match[1] if match else ""


def is_nominative(before: str, subject: bool) -> bool:
    word = last_word(before)
    governed = word in PREPOSITIONS or word in word_set("جميع كل بعض معظم أغلب عدة")
    return subject and not governed and not _LIKE_INNA.fullmatch(word)


def lacks_head(before: str) -> bool:
    """Whether there is no noun before a term that, in English, stands before one."""
    word = last_word(before)
    if word in PREPOSITIONS:
        return not before.removesuffix(f"{word} ").strip()
    if not word:
        return not regex.search(r"[\p{L}\0)ـ\"«] ?$", before)
    return word in FUNCTION_WORDS or bool(_LIKE_INNA.fullmatch(word)) or _is_verb(word)


def with_head(before: str, phrase: Phrase, after: str) -> tuple[str, str]:
    """For `TB patients`: the noun goes first, in the construct state or with a preposition."""
    following = _NEXT_WORD.match(after)
    misplaced = following and _DEFINITE.fullmatch(following[1]) and not is_adjective(following[1])
    misplaced = misplaced and following and following[1] not in FUNCTION_WORDS
    if following and misplaced and lacks_head(before) and not phrase.link:
        before, after = f"{before}{following[1]} ", after[following.end() :]
    word = last_word(before)
    rest = before.removesuffix(f"{word} ")
    if word in PREPOSITIONS and (noun := last_word(rest)):
        rest = rest.removesuffix(f"{noun} ")
        return f"{rest}{_in_case(noun, rest, phrase)} {word} ", after
    if word == "غير":
        return f"{rest}من خارج " if phrase.proper else before, after
    if not word or lacks_head(before):
        return before, after
    word = _in_case(word, rest, phrase)
    definite = _DEFINITE.fullmatch(word)
    noun = definite["noun"] if definite else word
    link = next((link for nouns, link in _LINKS if nouns.fullmatch(noun)), "")
    previous = last_word(rest)
    alike = bool(_DEFINITE.fullmatch(previous)) == bool(definite)
    if (
        not link
        and previous
        and alike
        and not _is_verb(previous, sure=False)
        and not lacks_head(rest)
        and is_adjective(noun, previous)
    ):
        link = "من " if phrase.link and noun.startswith("م") else "ل"
    if link or noun in _NO_HEADS:
        return f"{rest}{word} {link}", after
    if phrase.head_plural and inflection.is_sound_plural(noun):
        noun = noun[:-1]
    adjective = _NEXT_WORD.match(after) if phrase.described else None
    sure = adjective and is_adjective(adjective[1]) and arabic_class(adjective[1]) == "adjective"
    if sure and phrase.head_definite:
        after = f" ال{after[1:]}"
    return f"{rest}{definite['prefix'] if definite else ''}{noun} ", after


def with_participle(before: str, phrase: Phrase, after: str) -> tuple[str, str]:
    """For `a UN-backed plan`: the noun, its adjective, then a participle that agrees with them."""
    moved = _NEXT_WORD.match(after)
    if (
        moved
        and moved[1] not in FUNCTION_WORDS
        and (lacks_head(before) or (phrase.described and is_adjective(moved[1])))
    ):
        noun = last_word(before) if not lacks_head(before) else ""
        before, after = f"{before}{moved[1]} ", after[moved.end() :]
    else:
        noun = ""
    word = last_word(before)
    noun = noun or word
    is_definite = bool(_DEFINITE.fullmatch(noun))
    if noun and phrase.head_definite and not is_definite and not lacks_head(before):
        # The engine took the noun for the first half of a construct phrase.
        prefix = noun[0] if noun[0] in "وبل" and not arabic_class(noun) else ""
        bare = noun.removeprefix(prefix)
        bare += (
            "ن"
            if phrase.head_plural
            and regex.fullmatch("م.{3,}[وي]", bare)
            and arabic_class(f"{bare}ن")
            else ""
        )
        head, _, tail = before.rpartition(noun)
        if (made := inflection.definite(bare)) != bare:
            before, word = (
                head + inflection.attach(prefix, made) + tail,
                made if word == noun else word,
            )
            is_definite = True
    if phrase.link == "based" and phrase.proper:
        return f"{before}في ", after
    first, _, rest = PARTICIPLES[phrase.link].partition(" ")
    if first.startswith("م"):
        if phrase.head_plural and inflection.is_sound_plural(word):
            first += word[-2:]
        elif phrase.head_plural or word.endswith(("ة", "ات")):
            first += "ة"
        first = "ال" * is_definite + first
    return f"{before}{first} {rest}", after


def agreeing(before: str, phrase: Phrase, after: str) -> tuple[str, str]:
    """The verb, adjective and pronouns next to a term, in its gender and number."""
    gender = {"fp": "f"}.get(phrase.gender, phrase.gender)
    if gender not in _SUFFIXES or phrase.modifier or phrase.possessive:
        return before, after
    word = last_word(before)
    verb_first = phrase.subject and _is_verb(word, sure=False)
    if phrase.subject and phrase.past and gender == "f" and before == f"{word} " and not verb_first:
        # A first word before the subject is a verb, even if it is too rare to be listed.
        regular = regex.fullmatch("(?!ال|ي)[ء-ي]{2,}[^اىةتي]", word) and not arabic_class(word)
        before = f"{word}ت " if regular and word not in FUNCTION_WORDS else before
    elif word:
        # Before its subject a verb is singular, whatever the subject's number.
        new = (
            _verb(word, gender[0], phrase) if verb_first else _pronoun(word, gender, _PRONOUNS[2:])
        )
        before = f"{before.removesuffix(f'{word} ')}{new} "
    if phrase.simple_object and (match := regex.fullmatch(r"(\w+) (\w+) ", before)):
        # The engine took the subject and the placeholder for a construct phrase.
        before = f"{match[1]} {inflection.definite(match[2])} "
    if verb_first and phrase.transitive and after.startswith(" وال"):
        # The engine joined the object to the subject with "and".
        after = f" {after[2:]}"
    start = 0
    if phrase.described and (match := _NEXT_WORD.match(after)) and is_adjective(match[1]):
        new = _adjective(match[1], gender, before, phrase)
        after, start = f" {new}{after[match.end() :]}", len(new) + 1
    negation = _NEGATIONS.match(after, start)
    if phrase.subject and negation and (match := _NEXT_WORD.match(after, negation.end())):
        new = _pronoun(match[1], gender, _PRONOUNS[:2])
        if not verb_first and _is_verb(new, sure=False):
            new = _verb(new, gender, phrase)
        elif phrase.copula and not inflection.has_article(new) and is_adjective(new):
            new = _adjective(new, gender, before, phrase)
            new += "اً" if verb_first and gender == "m" and new != match[1] else ""
        after = after[: match.start(1)] + new + after[match.end() :]
    return before, _owned(after, gender) if phrase.subject and phrase.owns else after


def _in_case(noun: str, before: str, phrase: Phrase) -> str:
    if not phrase.head_plural or regex.match("[وف]?(?:[بك]ال|لل)", noun):
        return noun
    nominative = is_nominative(before, phrase.head_subject)
    previous = last_word(before)
    if previous in PREPOSITIONS and regex.fullmatch("م.{4,}و", noun):
        return f"{noun[:-1]}ي"
    if not nominative or (previous and not _is_verb(previous, sure=False)):
        return noun
    if inflection.is_sound_plural(noun):
        return f"{noun[:-2]}ون"
    in_construct = regex.fullmatch("م.{4,}ي", noun) and arabic_class(f"{noun}ن")
    return f"{noun[:-1]}و" if in_construct else noun


def _split_verb(word: str) -> tuple[str, str] | None:
    for prefix in ("", "و", "ف", "س", "وس"):
        verb = inflection.unvowelled(word).removeprefix(prefix)
        if word.startswith(prefix) and (verb in arabic_verbs("f") or verb in arabic_verbs("m")):
            return prefix, verb
    return None


def _is_verb(word: str, *, sure: bool = True) -> bool:
    """Unless `sure`, a word such as طلب counts, which can also be a noun."""
    split = _split_verb(word)
    return (
        bool(split)
        and word not in FUNCTION_WORDS
        and not (sure and split and arabic_class(split[1]))
    )


def _verb(word: str, gender: str, phrase: Phrase) -> str:
    prefix, verb = _split_verb(word) or ("", word)
    # تقدم can be masculine and past, or feminine and present. The English tense tells which.
    either = verb in arabic_verbs("f") and verb in arabic_verbs("m")
    if verb in _IMPERSONAL or (either and phrase.past != (gender == "f")):
        return word
    new = arabic_verbs(gender[0]).get(verb, verb)
    if gender == "mp" and new[-1] not in "اىيو":
        new += "ون" if new.startswith("ي") else "وا"
    return word if new == verb else prefix + new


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
    for match in _SUFFIXED.finditer(" ".join(after.split(" ")[:7])):
        if match[0].lstrip("وبل") not in _OWN_LAST_LETTER and not arabic_class(match[0]):
            return after[: match.end(1)] + _SUFFIXES[gender] + after[match.end() :]
    return after
