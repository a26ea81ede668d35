"""The pages for annotators, and those for the curators who lead them."""
