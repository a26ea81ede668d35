from django.db import models
from solo.models import SingletonModel

from translation.core import style as styles


def style_choices() -> list[tuple[str, str]]:
    return list(styles.NAMES.items())


class Preferences(SingletonModel):
    style = models.CharField(
        "house style",
        max_length=20,
        choices=style_choices,
        default="short",
        help_text="How terms are written, unless a translator chooses otherwise for one job.",
    )

    class Meta:
        verbose_name = "house style"

    def __str__(self) -> str:
        return "House style"
