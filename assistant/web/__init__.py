"""The web app: the pages, scripts and JSON API that all games share."""
