"""The paper's Table 2, and what phonetic spelling adds to it."""

from string import ascii_uppercase

#: For one or two English letters, the ways to write them. `^` marks the start of a word.
Table = dict[str, tuple[str, ...]]

#: The column for initialisms. The paper has أي for I, which reads as "ay"; newspapers write آي.
_INITIALISMS = (
    "إيه بي سي دي إي إف جي إتش آي جيه كي إل إم إن أو بي كيو آر إس تي يو في دبليو إكس واي زد"
)
LETTER_NAMES = dict(zip(ascii_uppercase, _INITIALISMS.split(), strict=True))


def _table(entries: str) -> Table:
    """From entries such as `C س ك`, where a dash stands for no letter."""
    rows = (entry.split() for entry in entries.split(";"))
    return {latin: tuple(way.strip("-") for way in ways) for latin, *ways in rows}


#: The column for acronyms.
PAPER = _table(
    """A أ; B ب; C س ك; D د ض; E إ ي; F ف; G ج; H ه; I ي; J ج; K ك; L ل; M م; N ن; O و أ; P ب;
    Q ك ق; R ر; S س ز; T ت; U و يو; V ف; W و; X س ك; Y ي; Z ز س"""
)

#: A vowel needs a hamza at the start of a word and none elsewhere, and some pairs are one sound.
PHONETIC = PAPER | _table(
    """A ا; E ي -; O و; G ج غ; X كس;
    ^A أ آ; ^E إي إ أ; ^I إي إ آي; ^O أو; ^U يو أو; ^X إكس ز; ^AI إي آي; ^EU يو أو; ^OU أو;
    AA ا; AI اي ي; AU او و; EA يا ي; EE ي; EI ي اي; IE ي يي; OO و; OU و او;
    CH تش ش ك; CK ك; GH غ; KH خ; PH ف; SH ش; TH ث ت;
    BB ب; CC ك كس; DD د; FF ف; GG غ ج; KK ك; LL ل; MM م; NN ن; PP ب; RR ر; SS س; TT ت; ZZ ز"""
)
