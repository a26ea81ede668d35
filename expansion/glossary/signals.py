"""How the glossary hears of the texts that their owners share. Nothing is sent for other texts.

`origin` is a string that names the text, the same in all three.
"""

from django.dispatch import Signal

#: With `analysis` and `origin`: a text was shared. The analysis includes the translator's choices.
text_submitted = Signal()
#: With `analysis`, `origin`, `choice` and `user` (or None): a translator made or withdrew a
#: choice, which the analysis already reflects.
mention_corrected = Signal()
#: With `origin`: somebody withdrew the text, so it and every passage of it must go. Deleting a job
#: or a user is no withdrawal.
text_withdrawn = Signal()
