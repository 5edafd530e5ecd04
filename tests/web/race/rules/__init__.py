"""The rules of the race. Every `rule_for` and every code in this package is found without a list."""
