"""The scenario editor. The page holds the only copy of the scenario, and sends it with every edit."""
