from translation.admin import engines, installations, memories, preferences

__all__ = ["engines", "installations", "memories", "preferences"]
