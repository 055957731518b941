"""Words: their spellings, forms, senses and kinds, from WordNet."""
