"""The API's requests and answers."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from django.conf import settings
from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict

from expansion.core.analysis import Basis
from expansion.core.glossary import Term

NO_NULL = r"^[^\x00]*$"
Text = Annotated[str, Field(max_length=settings.MAX_TEXT_CHARACTERS, pattern=NO_NULL)]
Name = Annotated[str, Field(max_length=100, pattern=NO_NULL)]
Glossaries = Annotated[
    str,
    Field(
        max_length=510,
        pattern=NO_NULL,
        description="A client's or a field's glossary. For both, the first winning: Client|Field.",
    ),
]
Short = Annotated[str, Field(min_length=1, max_length=40, pattern=NO_NULL)]
Wording = Annotated[str, Field(min_length=1, max_length=300, pattern=NO_NULL)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Error(Schema):
    error: str


class ExpandRequest(Request):
    text: Text = Field(examples=["ATM is a networking protocol."])
    context: Text = Field("", description="Surrounding text that informs the choice.")
    ranker: Name = "default"
    glossary: Glossaries = ""
    start: int | None = Field(None, description="Read only the mention here.", examples=[None])
    candidates: list[Wording] = Field(
        [], max_length=1000, description="Choose among these.", examples=[[]]
    )


class Mention(Schema):
    start: int = Field(description="In code points.")
    end: int
    text: str
    abbreviation: str
    expansion: str | None
    confidence: float
    basis: Basis
    doubtful: bool


class Definition(Schema):
    abbreviation: str
    expansion: str


class Expanded(Schema):
    mentions: list[Mention]
    definitions: list[Definition]
    notices: list[str]


class JobOptions(BaseModel):
    language: Name = "ar"
    engine: Name = Field("", description="Empty means the language's default.")
    ranker: Name = "default"
    selector: Name = "default"
    style: Name = Field("", description="short, full or first; empty means the house style.")
    glossary: Glossaries = ""
    confidential: bool = Field(
        False, description="Keeps it from remote engines, and withdraws shared jobs of this text."
    )
    comments: bool = Field(False, description="Sends a file's comments to a remote engine too.")
    shared: bool | None = Field(
        None,
        description="Lets annotators read it, to improve the glossary. Null means the site's "
        "default, which is no unless an administrator has changed it.",
        examples=[False],
    )


class JobRequest(Request, JobOptions):
    text: Text = Field(examples=["The bank reported to the IRS all withheld taxes."])


class JobStatus(Schema):
    id: UUID
    status: Literal["queued", "running", "finished", "failed", "cancelled"]
    done: int = Field(description="Sentences translated.")
    total: int
    untranslated: int = Field(description="The sentences that have no translation yet.")
    withheld: int = Field(description="Sentences in comments, kept from a remote engine.")
    seconds_left: int | None
    waiting: str = Field(description="Why the work stands still just now, if it does.")
    error: str
    options: JobOptions
    left: list[str] = Field(description="The parts of a file that stay untranslated.")
    created: datetime


class Candidate(Schema):
    source: str
    text: str
    lm_score: float | None
    lm_per_token: float | None
    problems: list[str]


class Sentence(Schema):
    source: str
    start: int = Field(description="Where it starts in the text. Its mentions count from here.")
    mentions: list[Mention]
    choice: str
    reason: str
    paper_choice: str
    translation: str = Field(description="Empty if it was not translated.")
    failure: str = Field(description="Why the engine's answer was no translation.")
    candidates: dict[str, Candidate]


class Result(Schema):
    translation: str
    untranslated: int = Field(description="The sentences that stay English in it.")
    sentences: list[Sentence]


class CheckRequest(Request):
    text: Text = Field(examples=["The RRF met. The Rural Roads Fund (RRF) is new."])
    glossary: Glossaries = ""


class Remark(Schema):
    kind: str = Field(examples=["undefined"])
    abbreviation: str
    message: str
    places: list[int] = Field(description="Offsets in the English text, in code points.")


class Report(Schema):
    english: list[Remark]
    translation: list[Remark] = []


class Sharing(Schema):
    shared: bool
    goes_with_it: list[str] = Field(description="What withdrawing the text removes besides.")


class JobCorrection(Request):
    abbreviation: Short = Field(examples=["IRS"])
    expansion: Wording | None = Field(description="null says that it is no abbreviation.")
    start: int | None = Field(
        None, description="One mention's offset in the text; null means all.", examples=[None]
    )


class GlossaryEntry(Schema):
    abbreviation: str
    expansion: str
    aliases: list[str]
    description: str
    domain: str
    source: str
    terms: dict[str, Term]


class Proposal(Request):
    abbreviation: Short = Field(examples=["IRA"])
    expansion: Wording = Field(examples=["Inflation Reduction Act"])
    context: Annotated[str, Field(max_length=20_000, pattern=NO_NULL)] = Field(
        "", description="A passage that uses it in this meaning."
    )


class Proposed(Schema):
    status: str = Field(description="The expansion's status in the glossary now.")


class EngineOffer(Schema):
    name: str
    label: str
    language: str
    remote: bool = Field(description="Whether text leaves this machine.")
    gist_only: bool
