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
    #: The text stays on this machine, and cannot be shared with the glossary.
    confidential: bool = False
    #: A file's comments go to the engine even if that is a remote one.
    comments: bool = False
