"""Makes PDF documents with matplotlib, which is imported only when something is printed."""
