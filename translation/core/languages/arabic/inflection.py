"""The forms of an Arabic term: with the article, after a prefix, and in each case."""

import regex

from translation.core.languages.base import word_set
from translation.core.word_classes import arabic_class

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
_STARTS_A_TAIL = regex.compile(r"بدون|بلا|دون|ذات|ذو|ذوو|ما|لل.+|بال.+|.+يا|\(.*")
_ADJECTIVE = regex.compile(
    r"غير|.+(?:يون|يين)|(?:أحمر|أبيض|أسود|أخضر|حمراء|بيضاء|سوداء|خضراء|صغرى|كبرى)"
    r"|(?:عام|خاص|حر|صلب|صغير|كبير|ثقيل|خفيف|طويل|قصير|سريع|جديد|أحرار|معدل|مسير|طائر)(?:ة|ون)?"
)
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


def definite(term: str) -> str:
    """The article goes on the last noun of a construct phrase, and on the adjectives after it.

    A term with a word that may not take the article comes back unchanged.
    """
    parts = term.split()
    head = parts[: _head_size(parts)]
    if any(has_article(word.removeprefix("و")) or not LETTER.match(word) for word in head):
        return term
    in_construct = True
    for i, word in enumerate(head):
        following = head[i + 1] if i + 1 < len(head) else ""
        conjunction = "و" if i and _is_joined(word) else ""
        bare = word.removeprefix(conjunction)
        listed = following == "أو" or _is_joined(following)
        in_construct &= bool(following) and not listed and not is_adjective(following, word)
        if in_construct or word in ("غير", "أو"):
            continue
        if not _takes_article(bare):
            return term
        parts[i] = f"{conjunction}ال{bare}"
    return " ".join(parts)


def in_case(term: str, *, nominative: bool) -> str:
    """A plural that names people, with the case endings of its noun and adjectives."""
    parts = term.split()
    for i, word in enumerate(parts[: _head_size(parts)]):
        if i and not (is_adjective(word) or is_adjective(word[:-2], "")):
            break
        if is_sound_plural(word):
            parts[i] = word[:-2] + ("ون" if nominative else "ين")
        elif not i and parts[1:] and len(word) > 4 and word.endswith("و") and not nominative:
            parts[i] = f"{word[:-1]}ي"
    return " ".join(parts)


def accusative(term: str) -> str:
    """A masculine singular without the article, as an object: صرافاً آلياً."""
    parts = term.split()
    head = parts[: _head_size(parts)]
    regular = (regex.fullmatch("(?!ال|أ)[ء-ي]+[^اىءةو]", w) and _takes_article(w) for w in head)
    if not all(regular) or not all(map(is_adjective, head[1:], head)) or "غير" in head:
        return term
    return " ".join([*(f"{word}اً" for word in head), *parts[len(head) :]])


def dual(term: str, *, nominative: bool) -> str:
    """Two of a thing: منظمتان دوليتان, أميرا حرب. Empty where the rule is not safe."""
    parts, ending = term.split(), "ان" if nominative else "ين"
    size = _head_size(parts)
    agreeing = [i for i in range(1, size) if is_adjective(parts[i], parts[i - 1])]
    in_construct = size > 1 and 1 not in agreeing
    changing = [0, *(i for i in agreeing if parts[i] != "غير")]
    if (in_construct and agreeing) or any(
        parts[i][-1] in "اىءو" or not _takes_article(parts[i]) for i in changing
    ):
        return ""
    for i in changing:
        parts[i] = regex.sub("ة$", "ت", parts[i]) + (ending[0] if in_construct else ending)
    return " ".join(parts)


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
        adverb = "\u064b" in word or (bare.endswith("ا") and _takes_article(bare[:-1]))
        if prefixed or adverb or bare in PREPOSITIONS or _STARTS_A_TAIL.fullmatch(bare):
            return i
    return len(parts)
