"""Whether finding sentences, definitions and mentions takes linear time on text built to be slow.

python benchmarks/hostile_text.py
"""

import gc
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from expansion.core.glossary import MemoryGlossary
from expansion.core.sentences import split_sentences
from expansion.core.text.definitions import find_definitions
from expansion.core.text.mentions import find_mentions
from expansion.core.text.shortened import find_shortened

UNITS = (
    *("(", "((a", "(AB)", "AB (", "[", "A", "A.", "U.S. ", ". ", "!?", " ", "a\n", "1."),
    *("AB-", "AB/", "A&", "NGOs' ", "AB ", "IV ", "AB stands for ", "AB, also known as "),
    *("Aa of the ", "United Nations (UNXY) ", "a " * 20 + "(AAAAAAAAAAAAAAAAAAAB) "),
    *(
        "AB\n",
        "AB    Aa Bb\n",
        "Acronyms\nAB\n",
        "Acronyms: AB, a; ",
        "| ",
        "aa [1] (AB) ",
        "aa-\nb",
    ),
    *("Art. 1 ", "pt ", "5 m/", "St. A ", "A₂", "<abbr title='a' "),
)
SHORT, LONG = 4_000, 40_000


def seconds(unit: str, size: int) -> float:
    text = unit * (size // len(unit))
    began = time.process_time()
    split_sentences(text)
    list(find_shortened(text))
    find_mentions(text, MemoryGlossary(()), find_definitions(text))
    return time.process_time() - began


def main() -> None:
    gc.disable()
    seconds("The UN (United Nations) loads its word list once. ", SHORT)
    print(f"{'Repeated':28}{f'{LONG:,} characters':>20}{f'against {SHORT:,}':>16}")
    for unit in UNITS:
        short, long = seconds(unit, SHORT), seconds(unit, LONG)
        print(f"{unit[-24:]!r:28}{long:18.3f} s{long / short:14.1f} x")


if __name__ == "__main__":
    main()
