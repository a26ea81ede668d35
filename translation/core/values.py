"""Amounts, measures, fractions and times: finding them in English, and writing them out."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from babel import Locale, UnknownLocaleError, numbers, units

from expansion.core.analysis import Span
from translation.core.languages import Language
from translation.core.literals import LITERAL


def _table(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


#: Each symbol's name in CLDR, which has it in every language.
UNITS = _table(
    "km=kilometer m=meter cm=centimeter mm=millimeter nm=nanometer µm=micrometer ft=foot "
    "km²=square-kilometer km2=square-kilometer m²=square-meter m2=square-meter ha=hectare "
    "m³=cubic-meter m3=cubic-meter kg=kilogram g=gram mg=milligram mcg=microgram µg=microgram "
    "μg=microgram lb=pound lbs=pound oz=ounce L=liter l=liter mL=milliliter ml=milliliter "
    "dL=deciliter dl=deciliter h=hour hr=hour hrs=hour min=minute sec=second ms=millisecond "
    "mph=mile-per-hour kph=kilometer-per-hour °C=celsius °F=fahrenheit W=watt kW=kilowatt "
    "MW=megawatt GW=gigawatt kWh=kilowatt-hour V=volt Hz=hertz kHz=kilohertz MHz=megahertz "
    "GHz=gigahertz kB=kilobyte KB=kilobyte MB=megabyte GB=gigabyte kcal=kilocalorie "
    "mmHg=millimeter-ofhg t=tonne bar=bar kPa=kilopascal psi=pound-force-per-square-inch "
    "mmol=millimole mEq=milliequivalent IU=international-unit µmol=micromole ng=nanogram "
    "mm³=cubic-millimeter mm3=cubic-millimeter µL=microliter μL=microliter"
)
#: CLDR has no name for these, so they stay symbols. Alone, the glossary spells them out.
SYMBOLS = {UNITS[symbol]: symbol for symbol in ("mmol", "mEq", "IU", "µmol", "ng", "mm³", "µL")}
#: After a slash, these are units too.
PER = UNITS | _table("s=second d=day day=day week=week month=month year=year yr=year hour=hour")
_SCALES = _table(
    "thousand=3 million=6 billion=9 trillion=12 k=3 K=3 m=6 M=6 mn=6 b=9 B=9 bn=9 tn=12 trn=12"
)
_CURRENCIES = _table(
    "$=USD US$=USD €=EUR £=GBP ¥=JPY ₹=INR ₩=KRW ₦=NGN ₺=TRY ₽=RUB A$=AUD AU$=AUD C$=CAD CA$=CAD "
    "NZ$=NZD HK$=HKD R$=BRL S$=SGD"
) | {
    code: code
    for code in re.findall(
        r"\w+",
        "USD EUR GBP JPY CHF CNY CAD AUD INR SAR AED EGP QAR KWD JOD MAD TND DZD IQD LBP OMR BHD "
        "SDG YER KES NGN ZAR SEK NOK DKK",
    )
    if code != "SDG"
}
_CURRENCY_WORDS = _table("dollar=USD dollars=USD euro=EUR euros=EUR")
_NUMBER_WORDS = _table("two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10")
_SIGNS = _table("<=< >=> ≤=≤ ≥=≥ ~=~ ≈=~ ±=±") | {"<=": "≤", ">=": "≥", "+/-": "±"}
_IN_ENGLISH = {"<": "less than", ">": "more than", "≤": "at most", "≥": "at least", "~": "about"}


def _any(options: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(options, key=len, reverse=True)))


_NUMBER = r"\d{1,3}(?:[, \u00a0\u202f]\d{3}(?!\d))+(?:\.\d+)?|\d+(?:\.\d+)*"
_ALONE = {symbol: name for symbol, name in UNITS.items() if name not in SYMBOLS}
_FRACTIONS = "¼½¾⅓⅔⅕⅛⅜⅝⅞"
_VALUE = re.compile(
    rf"""(?<![\w.])(?P<time>[012]?\d:[0-5]\d)(?![\d:])
    |(?<![\w@./-])(?P<site>[A-Z]\w+\.(?:com|org|net|io|ai))\b
    |(?<=[a-z]{{3}}s)/(?P<rate>{_any(PER)})(?![\w/'’&-]|\.[a-z])
    |(?:(?<![<>=-])(?P<sign>{_any(_SIGNS)})\ ?)?(?<![A-Za-z\d])(?P<minus>(?<![^\s(])[-−])?
     (?:(?P<currency>{_any(_CURRENCIES)})\ ?)?
     (?P<number>(?:\d+\ ?)?[{_FRACTIONS}]|(?<![/\d])[1-7]/[2348](?![/\d])|{_NUMBER}
        |\b(?i:{_any(_NUMBER_WORDS)})(?=\ (?:[mb]illion|trillion)\b))
     (?:[-–](?P<upto>{_NUMBER})(?![-–/\d]))?
     (?:\ ?(?P<scale>(?:thousand|[mb]illion|trillion|bn|tn|trn|mn)|(?(currency)[kKmMbB]|(?!)))\b)?
     (?(currency)|(?:\ ?(?:(?P<after>{_any(_CURRENCIES | _CURRENCY_WORDS)})(?![\w$]|\ \d)
        |(?!bar\ (?!(?:and|or|at|in|of|for|to|is|was)\b)[a-z])
         (?P<unit>{_any(_ALONE)}|(?:{_any(UNITS)})(?=/))(?![\w'’&-]|\.[a-z])|(?P<percent>%)))?)
     (?P<per>(?:/(?:{_any(PER)})\b)*)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Value:
    """A number with all that belongs to it, or a name such as Booking.com."""

    span: Span
    text: str
    #: One number, or the two of a range; none for a name, or for the `/min` of `60 beats/min`.
    numbers: tuple[str, ...] = ()
    sign: str = ""
    negative: bool = False
    #: An ISO code, a power of ten, and CLDR's names: mg/kg is ("milligram", "kilogram").
    currency: str = ""
    scale: int = 0
    units: tuple[str, ...] = ()
    percent: bool = False

    @property
    def ambiguous(self) -> bool:
        """`40m` can be metres or millions."""
        return bool(re.search(r"\dm$", self.text)) and not self.currency

    @property
    def is_measure(self) -> bool:
        """Whether it has one unit, which may also be read as a mention."""
        return len(self.units) == 1 and bool(self.numbers) and not (self.currency or self.ambiguous)

    def in_english(self) -> str:
        """In the words that an engine translates best: `€40m` is `40 million euros`."""
        sign = f"{_IN_ENGLISH[self.sign]} " if self.sign in _IN_ENGLISH else self.sign
        return self._written("en", sign, "long")

    def in_language(self, language: Language) -> str:
        return self._written(language.code, language.signs.get(self.sign, self.sign), "short")

    def _written(self, code: str, sign: str, length: str) -> str:
        known = locale(code)
        if known and self.units and not self.numbers:
            return (" per " if length == "long" else "/") + unit_names(self.units[0], code, length)[
                -1
            ]
        if not known or not self.numbers or self.ambiguous:
            return self.text
        plain = not (self.currency or self.scale or self.units)
        parts = ["-".join(n if plain else _local(n, known) for n in self.numbers)]
        parts[0] = fraction(parts[0]) if code == "en" else parts[0]
        if self.scale:
            parts.append(scale_names(self.scale, code)[0])
        if self.currency:
            parts.append(numbers.get_currency_name(self.currency, 100, known))
        names = [unit_names(unit, code, length)[0] for unit in self.units]
        joint = " per " if length == "long" else "/"
        text = " ".join(parts) + (joint if self.currency else " ") * bool(names) + joint.join(names)
        return sign + "-" * self.negative + text + "%" * self.percent


@lru_cache(maxsize=256)
def find(english: str) -> tuple[Value, ...]:
    text = LITERAL.sub(lambda literal: "_" * len(literal[0]), english)
    # The digits of `COVID-19` and `5G` are a part of the word.
    return tuple(
        _value(match)
        for match in _VALUE.finditer(text)
        if not re.fullmatch("[A-Za-z][-‑]", text[max(match.start() - 2, 0) : match.start()])
        and not text[match.end() : match.end() + 1].isupper()
        and (not match["rate"] or re.search(r"\d [a-z]+$", text[: match.start()][-30:]))
    )


def _value(match: re.Match[str]) -> Value:
    if match["rate"]:
        return Value(Span(*match.span()), match[0], units=(PER[match["rate"]],))
    currency = (_CURRENCIES | _CURRENCY_WORDS).get(match["currency"] or match["after"], "")
    number = match["number"] and _NUMBER_WORDS.get(match["number"].lower(), match["number"])
    symbols = [match["unit"], *(match["per"] or "").split("/")]
    return Value(
        Span(*match.span()),
        match[0],
        tuple(filter(None, (match["time"], number, match["upto"]))),
        _SIGNS.get(match["sign"], ""),
        bool(match["minus"]),
        currency,
        int(_SCALES.get(match["scale"], 0)),
        tuple(PER[symbol] for symbol in symbols if symbol and (match["unit"] or currency)),
        bool(match["percent"]),
    )


def fraction(number: str) -> str:
    """`1½` becomes `1 1/2`."""
    spaced = re.sub(rf"(?<=\d)(?=[{_FRACTIONS}])", " ", number)
    return unicodedata.normalize("NFKC", spaced).replace("⁄", "/")


@lru_cache(maxsize=64)
def locale(code: str) -> Locale | None:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return None


@lru_cache(maxsize=1024)
def unit_names(unit: str, code: str, length: str) -> list[str]:
    """What follows the number, in each of the language's plural forms."""
    if unit in SYMBOLS:
        return [SYMBOLS[unit]]
    written = (units.format_unit(n, unit, length, locale=code.replace("-", "_")) for n in _COUNTS)  # type: ignore[arg-type]
    return [re.sub(r"^\d+|\d+$", "", text).strip() for text in written]


@lru_cache(maxsize=256)
def scale_names(power: int, code: str) -> list[str]:
    amounts = (n * 10**power for n in _COUNTS)
    written = (
        numbers.format_compact_decimal(n, format_type="long", locale=locale(code)) for n in amounts
    )
    return [re.sub(r"[\d.,]", "", text).strip() for text in written]


_COUNTS = (100, 5, 1)


def _local(number: str, known: Locale) -> str:
    if not re.fullmatch(r"[\d,]{1,18}(?:\.\d{1,9})?", number):
        return number
    decimals = "0" * len(number.partition(".")[2])
    pattern = f"#,##0.{decimals}".rstrip(".")
    return str(numbers.format_decimal(Decimal(number.replace(",", "")), pattern, known))
