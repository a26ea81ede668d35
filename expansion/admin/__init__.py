from expansion.admin import abbreviations, corpora, expansions, history, parts, term_gaps

__all__ = ["abbreviations", "corpora", "expansions", "history", "parts", "term_gaps"]
