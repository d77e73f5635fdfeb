"""Exact answers about all URLs. docs/proofs.md gives the method."""
