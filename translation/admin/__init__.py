from translation.admin import engines, memories, preferences

__all__ = ["engines", "memories", "preferences"]
