"""The project around a robots.txt: files, git and configuration."""
