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
    #: The glossaries whose meanings and terms it gets, the most binding first: `Client|Field`.
    glossary: str = ""
    #: The text stays on this machine, and cannot be shared with the glossary.
    confidential: bool = False
    #: A file's comments go to the engine even if that is a remote one.
    comments: bool = False

    @property
    def glossaries(self) -> list[str]:
        return [name for name in map(str.strip, self.glossary.split("|")) if name]

    @property
    def client(self) -> str:
        """The glossary under which its sentences are remembered; empty for none."""
        return next(iter(self.glossaries), "")
