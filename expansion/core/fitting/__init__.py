"""Making the default ranker's bundled data: word vectors and weights."""
