"""The battle report: what a stored game tells, in one shape for the page and for paper."""
