"""Arabic: attached prefixes, the article, and matching that sees through both."""

import regex

from expansion.core.analysis import Span
from translation.core.languages.base import Language, Phrase, fold, word_set, words
from translation.core.transliteration import transliterate

_TATWEEL = "ـ"
_ARABIC = regex.compile(r"[ء-ي]")
#: A word made of prefixes alone, as an engine leaves it before a word that it cannot join.
_LOOSE_PREFIXES = regex.compile(
    r"(?<![\p{L}\p{M}])(?P<conjunction>[وف]?)\p{M}*"
    r"(?:(?P<preposition>ل)(?P<article>ل)|(?P<preposition>[بكل]?)\p{M}*(?P<article>ال)?)"
    r"(?P<joint>ـ*\s*)$"
)
#: Verbal nouns of the eighth form whose root begins with ل: their ال is no article.
_NOT_THE_ARTICLE = regex.compile(
    r"الت(?:زام|حاق|هاب|ماس|قاء|قاط|باس|فاف|فات|واء|صاق|حام|ئام|جاء|هام)(?:ات|ي|ية)?\b"
)
#: Where a term's head ends: at a preposition, an adverb or a bracket.
_TAIL = regex.compile(r"في|من|عن|على|إلى|مع|بين|بدون|بلا|دون|ذات|ذو|لل.+|بال.+[^ي]|.+يا|\(.*")
_ADJECTIVE = regex.compile(
    r"غير|.+(?:ي|ية|يون|يين)|(?:أحمر|أبيض|أسود|أخضر|حمراء|بيضاء|سوداء|خضراء)"
    r"|(?:عام|خاص|حر|صلب|صغير|كبير|ثقيل|خفيف|طويل|قصير|سريع|جديد|أحرار)(?:ة|ون)?"
)
#: A participle is an adjective when it agrees with the word before, unless it is a known noun.
_PARTICIPLE = regex.compile(r"م.{2,}(?<!ات)|.ا..ة?")
_NOUNS = word_set(
    "مشروع مجتمع مستخدم موقع محتوى منتج مجلس مكتب مركز مدرسة محكمة منظمة مؤسسة معالجة مراقبة "
    "مدينة منطقة مياه مال موارد مدى هاتف جامعة ذاكرة طاقة هوية عناية رعاية حماية مشاريع"
)
_PREFIXES = regex.compile(r"[وف]?(?:[بكل]?ال|لل|[بكل])?")
_PARTICLES = regex.compile(r"([وف]\p{M}*)?([بكل]\p{M}*)?")
_ENDING = regex.compile(r"(?<=.{3})(?:ات|ون|ين|ان|تها|ته|ها|هم|ة|ه|ا)$")
#: Verbs of the news in the past tense, which cannot be told from nouns by their shape.
_FEMININE_PAST = {
    **{
        verb: f"{verb}ت"
        for verb in word_set(
            "قال أعلن أكد أضاف ذكر أفاد أوضح أشار صرح حذر طلب طالب رفض وافق قرر أصدر نشر أطلق قام "
            "كان أصبح بدأ وجد قدم أرسل كتب فرض وقع اتهم انتقد حث أعرب كشف أبلغ اقترح حصل واصل عقد "
            "وصف أدان رحب وصل سجل خفض رفع فتح انسحب انضم حاول ساعد استخدم اعتمد اجتمع"
        )
    },
    **{verb: f"{verb[:-1]}ت" for verb in word_set("دعا نفى أجرى أوصى التقى أنهى ألغى تلقى سعى")},
}
_MASCULINE_PAST = {feminine: masculine for masculine, feminine in _FEMININE_PAST.items()}
_LAST_WORD = regex.compile(r"(?<![\p{L}\p{M}])(?P<word>[ء-ي]+) $")
_PRESENT = regex.compile(r"(س?)ي(?!وم|مكن|جب|نبغي|بدو|تعين|ناير|وليو|ونيو)(..+)(?<!ون)")
#: A definite noun that no other precedes. Sound plurals are left alone: they would lose a letter.
_LONE_NOUN = regex.compile(
    r"(?<![\p{L}\p{M}])(?<!(?:ال|لل)\S+ )(?P<prefix>[وف]?(?:[بك]?(?=ال)|ل(?=ل)))ا?ل"
    r"(?P<noun>(?!ذي |تي |آن |يوم )[ء-ي]{3,}(?<!ون|ين|ي|ية) )$"
)


def _has_article(word: str) -> bool:
    return word.startswith("ال") and not _NOT_THE_ARTICLE.match(word)


def _modifies(word: str, previous: str) -> bool:
    # A plural of things takes a feminine adjective, whatever its own ending.
    agrees = word.endswith("ة") or not previous.endswith(("ة", "ات"))
    participle = agrees and _PARTICIPLE.fullmatch(word)
    return word not in _NOUNS and bool(participle or _ADJECTIVE.fullmatch(word))


def _definite(term: str) -> str:
    """The article goes on the last noun of a construct phrase, and on the adjectives after it."""
    parts = term.split()
    size = next((i for i in range(1, len(parts)) if _TAIL.fullmatch(parts[i])), len(parts))
    head = parts[:size]
    if any(_has_article(word) or not _ARABIC.match(word) for word in head):
        return term
    noun = next((i - 1 for i in range(1, size) if _modifies(head[i], head[i - 1])), size - 1)
    head[noun:] = [word if word in ("غير", "أو") else f"ال{word}" for word in head[noun:]]
    return " ".join(head + parts[size:])


def _attach(preposition: str, word: str) -> str:
    if preposition != "ل" or not _has_article(word):
        return preposition + word
    # The article's alif drops, and three lams are written as two.
    return word[1:] if word.startswith("الل") else f"ل{word[1:]}"


def _agreeing(verb: str, gender: str) -> str:
    """The word in that gender, if it is a verb."""
    if verb[0] in "وف" and verb not in _FEMININE_PAST and verb not in _MASCULINE_PAST:
        return verb[0] + _agreeing(verb[1:], gender) if verb[1:] else verb
    if gender == "m":
        return _MASCULINE_PAST.get(verb, verb)
    present = _PRESENT.fullmatch(verb)
    return f"{present[1]}ت{present[2]}" if present else _FEMININE_PAST.get(verb, verb)


def _fitted(before: str, phrase: Phrase) -> str:
    """Mend the word before a term, which the engine chose without knowing the term."""
    if phrase.subject_gender in ("m", "f", "fp") and (last := _LAST_WORD.search(before)):
        return f"{before[: last.start()]}{_agreeing(last['word'], phrase.subject_gender)} "
    if phrase.modifier and phrase.proper and (head := _LONE_NOUN.search(before)):
        # The engine left room for an adjective. Before a name, a noun has no article.
        return before[: head.start()] + head["prefix"] + head["noun"]
    return before


class Arabic(Language):
    def insert(self, before: str, phrase: Phrase) -> tuple[str, str]:
        conjunction = preposition = article = ""
        loose = _LOOSE_PREFIXES.search(before)
        if loose:
            conjunction, preposition = loose["conjunction"], loose["preposition"]
            article = loose["article"] or ""
            if conjunction or preposition or article:
                before = before[: loose.start()]
        if before[-1:].isalpha():
            before += " "
        if not (conjunction or preposition):
            before = _fitted(before, phrase)
        if not _ARABIC.match(phrase.text):
            joining = _attach(preposition, "ال") if article else preposition
            return before, conjunction + (joining + _TATWEEL if joining else "") + phrase.text
        wants_article = (phrase.definite and phrase.countable) or (article and not phrase.proper)
        text = _definite(phrase.text) if wants_article else phrase.text
        return before, conjunction + _attach(preposition, text)

    def transliterate(self, abbreviation: str) -> str:
        return transliterate(abbreviation)

    def tidy(self, text: str) -> str:
        return regex.sub(r"؟(?:\s*\?)+|\?\s*؟", "؟", super().tidy(text))

    def find(self, form: str, text: str, *, exact: bool = False) -> list[Span]:
        """A span leaves out the particles before it, which must stay if it is replaced."""
        spans = []
        for span in super().find(form, text, exact=exact):
            key = self.stem(fold(words(form)[0][0]), exact)
            word = words(text[span.start : span.end])[0][0]
            particles = _PARTICLES.match(word)
            sizes = (particles.end(), particles.end(1)) if particles else ()
            size = next((n for n in sizes if n > 0 and key in self.stems(fold(word[n:]), exact)), 0)
            spans.append(Span(span.start + size, span.end))
        return spans

    def stem(self, word: str, exact: bool) -> str:
        bare = word[2:] if word.startswith("ال") and len(word) > 3 else word
        return bare if exact else _ENDING.sub("", bare)

    def stems(self, word: str, exact: bool) -> set[str]:
        bare = {word} | {
            word[size:]
            for size in range(1, min(5, len(word) - 1))
            if _PREFIXES.fullmatch(word[:size])
        }
        # Folded, ألماني seems to have an article, so its stem has lost two letters.
        bare |= {self.stem(form, True) for form in bare}
        return bare if exact else bare | {_ENDING.sub("", form) for form in bare}
