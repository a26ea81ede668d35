"""Words: finding them, and telling those that carry meaning from the tool words."""

import re

#: Articles, prepositions, pronouns, conjunctions and auxiliaries: the "tool words" of AcroDef.
TOOL_WORDS: dict[str, frozenset[str]] = {
    "en": frozenset(
        """
        a about above across after again against all along already also although always am among
        an and another any are aren around as at be because been before behind being below between
        beyond both but by can cannot could couldn d despite did didn do does doesn doing don down
        during each either else even ever every few for from further had hadn has hasn have haven
        having he her here hers herself him himself his how however i if in into is isn it its
        itself just least less ll m many may me might more most much must my myself neither never
        no nor not now of off often on once only onto or other others our ours ourselves out over
        own per quite rather re s same several shall she should shouldn since so some still such t
        than that the their theirs them themselves then there therefore these they this those
        though through throughout thus to too toward towards under unless until up upon us ve very
        via was wasn we were weren what whatever when where whereas whether which while who whom
        whose why will with within without would wouldn yet you your yours yourself
        """.split()  # noqa: SIM905
    ),
    "fr": frozenset(
        """
        a à afin ai ainsi alors après as au aucun aucune auprès auquel aura aurait auront aussi
        autre autres aux auxquels avaient avait avant avec avez avoir avons ayant c ça car ce ceci
        cela celle celles celui cependant ces cet cette ceux chaque chez ci comme comment contre d
        dans de déjà depuis des dès doit doivent donc dont du duquel elle elles en encore entre
        envers es est et étaient était étant été êtes être eu eux fut ici il ils j je jusqu jusque
        l la là laquelle le lequel les lesquelles lesquels leur leurs lors lorsqu lorsque lui m ma
        mais me même mêmes mes moi moins mon n ne ni non nos notre nous on ont ou où par parce
        parmi pas pendant peu peut peuvent plus plusieurs pour pourquoi puis puisque qu quand que
        quel quelle quelles quelque quelques quels qui quoi s sa sans se selon sera serait seront
        ses si soient soit sommes son sont sous suis sur t ta tandis te tel telle telles tels tes
        toi ton tous tout toute toutes très trop tu un une vers via vos votre vous y
        """.split()  # noqa: SIM905
    ),
}

#: Small words that an abbreviation usually skips, such as "of" and "for".
LINKING_WORDS = frozenset(
    """
    a an and as at by for from in into of on or the to with against without under
    d da das de del della der des di do du e et für l la le les pour und van von y
    """.split()  # noqa: SIM905
)

_WORD = re.compile(r"[^\W_]+")
_ROMAN_NUMERAL = re.compile(r"(?=.)M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")


def tokenize(text: str) -> list[str]:
    """The runs of letters and digits in a text, in their own case."""
    return _WORD.findall(text)


def content_words(text: str, language: str = "en") -> list[str]:
    """A text's words in lower case and in order, without tool words and bare numbers."""
    tool_words = TOOL_WORDS[language]
    return [
        word
        for word in tokenize(text.lower())
        if len(word) > 1 and word not in tool_words and not word.isdigit()
    ]


def language_of(text: str) -> str:
    """The language whose tool words a text uses most; English in a tie."""
    words = tokenize(text.lower())
    return max(TOOL_WORDS, key=lambda name: sum(word in TOOL_WORDS[name] for word in words))


def is_roman_numeral(word: str) -> bool:
    return _ROMAN_NUMERAL.fullmatch(word) is not None
