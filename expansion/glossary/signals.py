"""How the glossary hears of users' texts. Nothing is sent for a confidential one.

`origin` is a string that names the text, the same in all three.
"""

from django.dispatch import Signal

#: With `analysis` and `origin`: a text was submitted for translation.
text_submitted = Signal()
#: With `analysis`, `origin`, `choice` and `user` (or None): a translator made or withdrew a
#: choice, which the analysis already reflects.
mention_corrected = Signal()
#: With `origin`: every copy of any part of that text must go.
text_deleted = Signal()
