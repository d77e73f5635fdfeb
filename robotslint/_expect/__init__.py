"""The expect file: assertions of what a robots.txt must do."""
