"""Templates, read as a bounded set of plain files. Nothing else knows their syntax."""
