"""The Whoosh index of {abbreviation, expansion, context}, and how its contexts are scored."""
