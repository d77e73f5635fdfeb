"""Types that every layer shares: text with positions, diagnostics, errors and messages."""
