from expansion.admin import abbreviations, corpora, expansions, history, parts, work_lists

__all__ = ["abbreviations", "corpora", "expansions", "history", "parts", "work_lists"]
