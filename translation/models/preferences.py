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
    share = models.BooleanField(
        "share texts by default",
        default=False,
        help_text="“Help improve the glossary” starts ticked, so annotators and curators read "
        "a text unless its owner unticks that. The translation page says so beside the text.",
    )

    class Meta:
        verbose_name = "house style and sharing"

    def __str__(self) -> str:
        return "House style and sharing"
