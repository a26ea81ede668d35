"""Whose a job is, and which colleagues may open it."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from icetea_site.base.roles import TRANSLATE
from translation.models import Colleague, Job, Memory, Share
from translation.pipeline.admission import Refused


@dataclass(frozen=True)
class Owner:
    """A user, a browser without an account, or a user in a browser that once had none."""

    user: User | None = None
    visitor: str = ""

    @classmethod
    def of(cls, job: Job) -> "Owner":
        return cls(job.owner, job.visitor)

    @property
    def _own(self) -> Q:
        own = Q(pk__in=[])
        if self.user:
            own |= Q(owner=self.user)
        if self.visitor:
            own |= Q(owner=None, visitor=self.visitor)
        return own

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(self._own)

    def shares(self) -> QuerySet[Share]:
        return Share.objects.filter(self._own)

    def memories(self) -> QuerySet[Memory]:
        return Memory.objects.filter(self._own)

    def memory(self, client: int | None) -> Memory:
        """Their memory for the glossary with that id, made if need be."""
        own = {
            "owner": self.user,
            "visitor": "" if self.user else self.visitor,
            "client_id": client,
        }
        return Memory.objects.filter(**own).first() or Memory.objects.create(**own)

    def readable(self) -> QuerySet[Job]:
        """Their own jobs, and those that a colleague shared with them."""
        return self._with(Colleague.objects.all())

    def revisable(self) -> QuerySet[Job]:
        return self._with(Colleague.objects.filter(may_revise=True))

    def _with(self, colleagues: QuerySet[Colleague]) -> QuerySet[Job]:
        invited = colleagues.filter(user=self.user) if self.user else colleagues.none()
        return Job.objects.filter(self._own | Q(pk__in=invited.values("job")))


def invite(job: Job, name: str, *, may_revise: bool) -> None:
    """Let the user with that name open the job. Raises `Refused`."""
    namesakes = list(User.objects.filter(username__iexact=name.strip(), is_active=True))
    exact = [user for user in namesakes if user.username == name.strip()]
    found = exact or namesakes
    if len(found) != 1 or not found[0].has_perm(TRANSLATE):
        raise Refused(f"No translator has the user name “{name}”. Ask your colleague for theirs.")
    if found[0] == job.owner:
        raise Refused("That is your own name.")
    job.colleagues.update_or_create(user=found[0], defaults={"may_revise": may_revise})
