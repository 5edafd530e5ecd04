"""What a tap, a stroke or a field does to a table that is being edited. The page holds the only copy."""
