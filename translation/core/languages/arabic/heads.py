"""The noun that a term stands before in English, and after in Arabic: `TB patients`."""

import regex

from translation.core.languages.arabic import inflection
from translation.core.languages.arabic.inflection import FUNCTION_WORDS, PREPOSITIONS, is_adjective
from translation.core.languages.arabic.neighbours import (
    LIKE_INNA,
    NEXT_WORD,
    NUMERAL,
    conjugated,
    is_nominative,
    is_verb,
    last_word,
)
from translation.core.languages.arabic.wordings import PARTICIPLES
from translation.core.languages.base import Phrase, word_set
from translation.core.word_classes import arabic_class

_DEFINITE = regex.compile(r"(?P<prefix>[وف]?(?:[بك]?(?=ال)|ل(?=ل)))ا?ل(?P<noun>.{2,})")
#: Definite words that never head a construct phrase.
_NO_HEADS = word_set("ذي تي ذين آن يوم أمس")
#: Nouns that take a preposition where others take a construct: الناجون من العنف.
_LINKS = (
    (regex.compile("(?:ناج|متضرر|مستفيد|متعاف)(?:ون|ين|يات|ات)|وقاية|تعافي"), "من "),
    (regex.compile("مصاب(?:ون|ين|ات)|[إا]صاب(?:ة|ات)|عدوى|توعية|امتثال"), "ب"),
    (regex.compile("(?:باحث|عامل|مشارك|متخصص)(?:ون|ين|ات)"), "في "),
)
#: Feminine nouns that do not end in ة.
_FEMININE = word_set("أم بنت أخت حرب أرض دار شمس نار سوق طريق ريح يد عين بئر كأس")
#: A participle that the engine made a plain noun of: مشروع تمويل الاتحاد.
_VERBAL_NOUNS = word_set("تمويل دعم رعاية اعتماد قيادة وساطة")


def lacks_head(before: str) -> bool:
    """Whether there is no noun before a term that, in English, stands before one."""
    word = last_word(before)
    if word in PREPOSITIONS:
        return not before.removesuffix(f"{word} ").strip()
    if not word:
        return not regex.search(r"[\p{L}\0)ـ\"«] ?$", before)
    if NUMERAL.search(before):
        return True
    return word in FUNCTION_WORDS or bool(LIKE_INNA.fullmatch(word)) or is_verb(word)


def with_head(before: str, phrase: Phrase, after: str) -> tuple[str, str]:
    """For `TB patients`: the noun goes first, in the construct state or with a preposition."""
    following = NEXT_WORD.match(after)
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
    if "\u064b" in word and not link:
        # A noun with this ending heads no construct phrase.
        link = "من " if phrase.count else "ل"
    rest = _with_verb(rest, noun, phrase)
    previous = last_word(rest)
    alike = bool(_DEFINITE.fullmatch(previous)) == bool(definite)
    if (
        not link
        and previous
        and alike
        and not is_verb(previous, sure=False)
        and previous not in FUNCTION_WORDS
        and not NUMERAL.search(rest)
        and not lacks_head(rest)
        and is_adjective(noun, previous)
        and not (_is_plural_in_construct(word) or (phrase.head_plural and word.endswith("ي")))
    ):
        wanted = PARTICIPLES.get(phrase.link, "").removeprefix("غير ").partition(" ")[2] or "من "
        link = wanted if phrase.link and noun.startswith("م") else "ل"
    if link or noun in _NO_HEADS:
        return f"{rest}{word} {link}", after
    if phrase.head_plural and inflection.is_sound_plural(noun):
        noun = noun[:-1]
    if phrase.count and phrase.head_plural and NUMERAL.search(rest) and _is_plural(noun):
        # A number cannot count a definite phrase: ثلاثة من مخيمات النازحين.
        rest, noun = f"{rest}من ", regex.sub("(?<=^م.{4,})و$", "ي", noun)
    adjective = NEXT_WORD.match(after) if phrase.described else None
    sure = adjective and is_adjective(adjective[1]) and arabic_class(adjective[1]) == "adjective"
    if sure and phrase.head_definite:
        after = f" ال{after[1:]}"
    elif adjective and sure and not definite and not phrase.head_plural:
        # An indefinite noun keeps its adjective beside it: دراسة حديثة للبرنامج.
        return f"{rest}{word} {adjective[1]} ل", after[adjective.end() :]
    return f"{rest}{definite['prefix'] if definite else ''}{noun} ", after


def with_participle(before: str, phrase: Phrase, after: str) -> tuple[str, str]:
    """For `a UN-backed plan`: the noun, its adjective, then a participle that agrees with them."""
    moved = NEXT_WORD.match(after)
    if (
        moved
        and moved[1] not in FUNCTION_WORDS
        and (lacks_head(before) or (phrase.described and is_adjective(moved[1])))
    ):
        noun = last_word(before) if not lacks_head(before) else ""
        before, after = f"{before}{moved[1]} ", after[moved.end() :]
    else:
        noun = ""
    if last_word(before) == "فقط" and not noun:
        before, after = before.removesuffix("فقط "), f" فقط{after}"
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
    if before.endswith(f" {word} "):
        rest = _with_verb(before.removesuffix(f"{word} "), inflection.without_article(word), phrase)
        before = f"{rest}{word} "
    if phrase.link == "based" and phrase.proper:
        return f"{before}في ", after
    wording = PARTICIPLES[phrase.link]
    negation = "غير " * wording.startswith("غير ")
    first, _, rest = wording.removeprefix(negation).partition(" ")
    if first.startswith(("م", "خ")):
        if phrase.head_plural and inflection.is_sound_plural(word):
            first += word[-2:]
        elif phrase.head_plural and phrase.head_people and first.startswith("م"):
            nominative = is_nominative(before.rpartition(noun or " ")[0], phrase.head_subject)
            first += "ات" if phrase.head_people == "fp" else "ون" if nominative else "ين"
        elif phrase.head_plural or word.endswith(("ة", "ات")):
            first += "ة"
        first = "ال" * is_definite + first
    return f"{before}{negation}{first} {rest}", after


def has_bare_verbal_noun(before: str) -> bool:
    word = last_word(before)
    previous = last_word(before.removesuffix(f"{word} "))
    return word in _VERBAL_NOUNS and bool(previous) and previous not in FUNCTION_WORDS


def _with_verb(before: str, noun: str, phrase: Phrase) -> str:
    """The verb before a head that is the subject, in that noun's gender."""
    verb = last_word(before)
    opens = before == f"{verb} "
    if not (phrase.head_subject and is_verb(verb, sure=not opens)) or noun in _FEMININE:
        return before
    if phrase.head_plural and not noun.endswith("ات"):
        return before
    gender = "f" if noun.endswith(("ة", "ات")) else "m"
    return f"{before.removesuffix(f'{verb} ')}{conjugated(verb, gender, phrase)} "


def _is_plural(noun: str) -> bool:
    """Whether it has one of the common shapes of a plural. Engines put a singular after 100."""
    return bool(regex.fullmatch(r".+ات|م.{4,}[وي]|أ..ا.|...(?:ى|اء)|..ا.ي?.|..و.|عمال|طلاب", noun))


def _in_case(noun: str, before: str, phrase: Phrase) -> str:
    if not phrase.head_plural or regex.match("[وف]?(?:[بك]ال|لل|[بل]م)", noun):
        return noun
    nominative = is_nominative(before, phrase.head_subject)
    previous = last_word(before)
    if previous in PREPOSITIONS and regex.fullmatch("م.{4,}و", noun):
        return f"{noun[:-1]}ي"
    if not nominative or (previous and not is_verb(previous, sure=False)):
        return noun
    if inflection.is_sound_plural(noun):
        return f"{noun[:-2]}ون"
    return f"{noun[:-1]}و" if _is_plural_in_construct(noun) else noun


def _is_plural_in_construct(word: str) -> bool:
    """It ends as an adjective does: مفتشي in كبير مفتشي الجمعية."""
    plurals = (f"{word}ن", f"{word[:-1]}ون")
    return bool(regex.fullmatch("م.{3,}ي", word)) and any(map(arabic_class, plurals))
