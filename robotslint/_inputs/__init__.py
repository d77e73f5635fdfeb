"""From bytes of any origin to something that can be linted, with positions mapped back."""
