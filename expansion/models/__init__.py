from expansion.models.glossary import Abbreviation, Context, Expansion, StarterLedger, Term

__all__ = ["Abbreviation", "Context", "Expansion", "StarterLedger", "Term"]
