"""The forms of an Arabic term: with the article, after a prefix, and in each case."""

from collections.abc import Mapping

import regex

from expansion.core.glossary import Term
from translation.core.languages.base import word_set
from translation.core.word_classes import arabic_class, arabic_verbs

LETTER = regex.compile(r"[ء-ي]")
PREPOSITIONS = word_set("في من عن على إلى مع بين لدى عند ضد حول نحو عبر خلال قبل بعد تحت فوق")
FUNCTION_WORDS = PREPOSITIONS | word_set(
    "أن إن أو قد لا لم لن ما هو هي ثم لكن سوى فقط هناك حتى منذ مثل كما حيث عندما بينما "
    "الذي التي الذين أي مما معه معها منها منه"
)
#: Verbal nouns of the eighth form whose root begins with ل: their ال is no article.
_NOT_THE_ARTICLE = regex.compile(
    r"الت(?:زام|حاق|هاب|ماس|قاء|قاط|باس|فاف|فات|واء|صاق|حام|ئام|جاء|هام)(?:ات|ي|ية)?\b"
)
#: These end a term's head too, and never take the article.
_STARTS_A_TAIL = regex.compile(r"بدون|بلا|دون|ذات|ذوو?|ذوي|ما|لل.+|بال(?!يست|غ).+|(?!ال).+يا|\(.*")
_OWNING = word_set("ذات ذو ذوو ذوي")
#: Adjectives that a noun completes: متعددة الجنسيات, طويل الأجل.
_COMPLETED = regex.compile(
    "(?:متعدد|متوسط|طويل|قصير|بعيد|واسع|مزدوج|عالي|منخفض|أحادي|ثنائي|ثلاثي|فائق|محدود|شديد"
    "|مفتوح|ثابت|ذاتي|كامل|صغير|خفيف|فردي|وحيد|منفصل)ة?"
)
#: These take the article only in another shape (عال, العالي), or let it pass to the next word.
_IRREGULAR = word_set("عال مدع نام قاض محام منق تال سار جو لا عبر فوق تحت وراء شبه أقل أكثر")
_ADJECTIVE = regex.compile(
    r"غير|.+(?:يون|يين)|(?:أحمر|أبيض|أسود|أخضر|حمراء|بيضاء|سوداء|خضراء|صغرى|كبرى)"
    r"|(?:عام|خاص|حر|صلب|صغير|كبير|ثقيل|خفيف|طويل|قصير|سريع|جديد|أحرار|معدل|مسير|طائر"
    r"|نام|دقيق|رقيق|مشكل|كاتب|عجوز|معتمد|لامركزي)(?:ة|ون)?"
)
#: Nouns that look like adjectives.
_NOUNS = word_set("معالجة حاوية أرجحية كمية")
_PARTICIPLE = regex.compile(r"م.{2,}(?<!ات)|.ا..ة?")
#: Plurals such as قوانين and شؤون, and singulars such as قانون, only look like sound plurals.
_SOUND_PLURAL = regex.compile(r"(?!..ا.ين$|ت..ين$|(?:قانون|مخزون|مليون|مضمون)$).{3,}[وي]ن")


def unvowelled(word: str) -> str:
    return regex.sub(r"\p{M}", "", word)


def has_article(word: str) -> bool:
    return word.startswith("ال") and not _NOT_THE_ARTICLE.match(word)


def without_article(word: str) -> str:
    return word[2:] if has_article(word) else word


def is_sound_plural(word: str) -> bool:
    return bool(_SOUND_PLURAL.fullmatch(without_article(word)))


def is_adjective(word: str, previous: str = "ة") -> bool:
    """Where counts and endings do not tell, a participle is one if it agrees with `previous`."""
    if word in FUNCTION_WORDS:
        return False
    word = without_article(unvowelled(word))
    if previous.startswith(("وزير", "وزراء", "وزارة")) and word.endswith("ية"):
        return False  # وزير خارجية
    word = word[:-2] if is_sound_plural(word) and arabic_class(word[:-2]) == "adjective" else word
    kind = arabic_class(word)
    if kind == "adjective" or _ADJECTIVE.fullmatch(word):
        return True
    # A plural of things takes a feminine adjective, whatever its own ending.
    agrees = word.endswith("ة") or not previous.endswith(("ة", "ات"))
    shaped = word.endswith(("ي", "ية")) or (agrees and _PARTICIPLE.fullmatch(word))
    return kind != "noun" and bool(shaped)


def attach(preposition: str, word: str) -> str:
    if preposition != "ل" or not has_article(word):
        return preposition + word
    # The article's alif drops, and three lams are written as two.
    return word[1:] if word.startswith("الل") else f"ل{word[1:]}"


def adjectives_of(term: Term) -> dict[str, bool]:
    """Whether a word of the term is an adjective, where its singular and plural show that.

    An adjective changes with its noun (فريق عامل, أفرقة عاملة). After a masculine, a word that
    stays is a noun (اضطراب شخصية, اضطرابات شخصية).
    """
    singular, plural = term.full.split(), term.plural.split()
    if len(singular) != len(plural):
        return {}
    known: dict[str, bool] = {}
    masculine = term.gender == "m"
    for one, many in zip(singular[1:], plural[1:], strict=True):
        people = many == f"{one[:-1]}ات" and arabic_class(one) != "noun" and term.gender == "f"
        if many in (f"{one}ة", f"{one}ون") or (people and one.endswith("ة")):
            known |= {one: True, many: True, f"{one}ين": True}
        elif masculine and one == many and one != "غير":
            known[one] = masculine = False
        else:
            masculine = False
    # The singular tells more than an irregular plural does.
    guesses = _adjectives(singular[: _head_size(singular)], known)
    pairs = zip(singular[1:], plural[1:], guesses[1:], strict=False)
    return known | {many: guess for one, many, guess in pairs if one != many}


def definite(term: str, known: Mapping[str, bool] | None = None) -> str:
    """The article goes on the last noun of a construct phrase, and on the adjectives after it.

    A term with a word that may not take the article comes back unchanged.
    """
    parts = term.split()
    size = _head_size(parts)
    head, tail = parts[:size], parts[size:]
    if any(has_article(word.removeprefix("و")) or not LETTER.match(word) for word in head):
        return term
    compound = tail[1:] and tail[0] in {*_IRREGULAR, "بعد"} and is_adjective(tail[1])
    if compound or not _IRREGULAR.isdisjoint(head) or any(map(_is_verb, head[1:])):
        return term
    adjectives = _adjectives(head, known or {})
    in_construct = True
    for i, word in enumerate(head):
        following = head[i + 1] if i + 1 < size else ""
        conjunction = "و" if i and _is_joined(word) else ""
        bare = word.removeprefix(conjunction)
        listed = following == "أو" or _is_joined(following)
        in_construct &= bool(following) and not listed and not adjectives[i + 1]
        in_construct &= not (word.endswith("ون") and is_sound_plural(word))
        if conjunction and following and not (listed or adjectives[i] or adjectives[i + 1]):
            return term  # Two nouns share a third: استراتيجية وخطة عمل.
        if in_construct or word in ("غير", "أو"):
            continue
        if not (adjectives[i] or _takes_article(bare)):
            return term
        head[i] = f"{conjunction}ال{bare}"
    if tail[1:] and tail[0] in _OWNING:
        tail[1:] = [definite(" ".join(tail[1:]))]
    elif any(adjectives):
        # A later adjective follows what completes the first: مضاد للروماتيزم معدل للمرض.
        for i, (previous, word, following) in enumerate(
            zip(tail, tail[1:], tail[2:], strict=False), 1
        ):
            completed = _COMPLETED.fullmatch(word) or regex.match("م.* [لب]", f"{word} {following}")
            if previous.startswith(("ال", "لل")) and completed and _takes_article(word):
                tail[i] = f"ال{word}"
    return " ".join(head + tail)


def misplaces_article(written: str, term: Term) -> bool:
    """Whether a countable term has its article on the wrong word: الواجهات برمجة التطبيقات."""
    known, found = adjectives_of(term), [*map(has_article, written.split())]
    forms = [form for form in (term.full, term.plural) if len(form.split()) == len(found)]
    forms += [definite(form, known) for form in forms]
    first = found[0] and not any(has_article(form) for form in forms)
    second = found[:2] == [False, True] and all(map(has_article, forms[len(forms) // 2 :]))
    return bool(term.plural and forms) and (
        second or (first and has_article(forms[-1].split()[-1]))
    )


def in_case(term: str, known: Mapping[str, bool] | None = None, *, nominative: bool) -> str:
    """A plural that names people, with the case endings of its noun and adjectives."""
    parts = term.split()
    size = _head_size(parts)
    adjacent = True
    for i, word in enumerate(parts[:size]):
        agrees = (known or {}).get(word) or is_adjective(word) or is_adjective(word[:-2], "")
        adjacent &= agrees or not i
        # In مقدمو خدمات محليون the adjective comes after the second noun.
        if is_sound_plural(word) and (adjacent or (agrees and word.endswith("ون"))):
            parts[i] = word[:-2] + ("ون" if nominative else "ين")
        elif not i and parts[1:] and len(word) > 4 and word.endswith("و") and not nominative:
            parts[i] = f"{word[:-1]}ي"
    if not nominative and parts[size : size + 1] == ["ذوو"]:
        parts[size] = "ذوي"
    return " ".join(parts)


def accusative(term: str, known: Mapping[str, bool]) -> str:
    """A masculine singular without the article, as an object: صرافاً آلياً."""
    parts = term.split()
    size = _head_size(parts)
    head = parts[:size]
    regular = all(regex.fullmatch("(?!ال|أ)[ء-ي]+[^اىءةو]", word) for word in head)
    if not (regular and _is_plain(parts, size) and all(_adjectives(head, known)[1:])):
        return term
    return " ".join([*(f"{word}اً" for word in head), *parts[size:]])


def dual(term: str, known: Mapping[str, bool], *, nominative: bool) -> str:
    """Two of a thing: منظمتان دوليتان, أميرا حرب. Empty where the rule is not safe."""
    parts, ending = term.split(), "ان" if nominative else "ين"
    size = _head_size(parts)
    agreeing = [i for i, agrees in enumerate(_adjectives(parts[:size], known)) if agrees]
    in_construct = size > 1 and 1 not in agreeing
    changing = [0, *(i for i in agreeing if parts[i] != "غير")]
    mixed = agreeing and (len(agreeing) < size - 1 or not _is_plain(parts, size))
    if mixed or (parts[size:][:1] and parts[size] in _OWNING):
        return ""
    if any(map(_is_verb, parts[1:size])) or any(
        parts[i][-1] in "اىءو" or not _takes_article(parts[i]) for i in changing
    ):
        return ""
    for i in changing:
        own = ending[0] if in_construct else "ين" if i and parts[i - 1] == "غير" else ending
        parts[i] = regex.sub("ة$", "ت", parts[i]) + own
    return " ".join(parts)


def _adjectives(head: list[str], known: Mapping[str, bool]) -> list[bool]:
    found = [False] * len(head)
    for i in range(len(head) - 1, 0, -1):
        word = head[i]
        # Before a noun, a word that can be either is a noun: وحدة معالجة رسومات.
        before_noun = i + 1 < len(head) and not found[i + 1] and head[i + 1][0] not in "وأ"
        free = word == "غير" or _COMPLETED.fullmatch(word) or word.endswith(("ي", "ية"))
        guess = is_adjective(word, head[i - 1]) and bool(free or not before_noun)
        # معالجة is a participle before a preposition: ناموسية معالجة بمبيدات.
        found[i] = known.get(word, guess) and not (word in _NOUNS and i + 1 < len(head))
    return found


def _is_verb(word: str) -> bool:
    """A term with a clause would need a relative pronoun too: لقاح يحتوي على الحصبة."""
    listed = word in arabic_verbs("f") or word in arabic_verbs("m")
    present = word[0] == "ي" or (word[0] == "ت" and len(word) < 4) or not arabic_class(word)
    return (listed and present and word[0] in "يت") or bool(regex.fullmatch("[يت].+ها", word))


def _is_plain(parts: list[str], size: int) -> bool:
    """Whether an ending on each word of the head would be all that changes."""
    following = parts[size] if size < len(parts) else ""
    irregular = has_article(following) or following in _OWNING | _IRREGULAR
    return not irregular and _IRREGULAR.isdisjoint(parts[:size]) and _takes_article(parts[0])


def _takes_article(word: str) -> bool:
    word = unvowelled(word)
    stem = regex.sub("(?:ات|ون|ين|ة)$", "", word)
    return any(map(arabic_class, (word, stem, f"{stem}ة", f"{stem}ين")))


def _is_joined(word: str) -> bool:
    """Whether its first letter is the conjunction, as in ومتوسطة but not in وزراء."""
    return word.startswith("و") and not _takes_article(word) and _takes_article(word[1:])


def _head_size(parts: list[str]) -> int:
    """The head ends at a preposition, an adverb or a bracket."""
    for i, word in enumerate(parts[1:], 1):
        bare = unvowelled(word)
        prefixed = bare[:1] in "بل" and not _takes_article(bare) and _takes_article(bare[1:])
        adverb = "\u064b" in word or bare == "جدا"
        completes = has_article(bare) and i > 1 and _COMPLETED.fullmatch(parts[i - 1])
        if arabic_class(bare) == "noun" and bare.endswith("يا"):
            continue  # خلايا is no adverb.
        if (
            completes
            or prefixed
            or adverb
            or bare in PREPOSITIONS
            or _STARTS_A_TAIL.fullmatch(bare)
        ):
            return i
    return len(parts)
