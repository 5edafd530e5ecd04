"""Paper, as PDF from matplotlib, which is imported only when something is printed."""
