"""From text to a tree that prints back byte for byte."""
