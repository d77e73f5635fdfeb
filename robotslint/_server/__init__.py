"""The language server. It holds no lint logic of its own."""
