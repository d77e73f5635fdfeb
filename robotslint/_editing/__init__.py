"""Making and editing files, as text. Each edit is proved before it is returned."""
