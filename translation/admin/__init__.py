from translation.admin import preferences

__all__ = ["preferences"]
