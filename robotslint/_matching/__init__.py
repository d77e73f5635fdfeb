"""Patterns, crawlers, groups and verdicts."""
