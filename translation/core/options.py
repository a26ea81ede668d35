from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """How a text is to be translated."""

    language: str = "ar"
    #: Empty means the language's default.
    engine: str = ""
    ranker: str = "default"
    selector: str = "default"
    #: Empty means the site's house style.
    style: str = ""
    #: A client's or domain's glossary, whose expansions are preferred.
    glossary: str = ""
    #: Nothing is learned from the text, no annotator sees it, and it stays on this machine.
    confidential: bool = False
