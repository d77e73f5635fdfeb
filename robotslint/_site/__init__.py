"""Reading a built static site, offline."""
