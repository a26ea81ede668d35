from translation.admin import engines, preferences

__all__ = ["engines", "preferences"]
