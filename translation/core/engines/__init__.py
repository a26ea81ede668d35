"""Machine translation back ends, one module for each."""
