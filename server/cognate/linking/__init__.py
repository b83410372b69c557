"""From a mention in text to its class: p(class | word)."""
