"""Moving models, and what terrain does to them."""
