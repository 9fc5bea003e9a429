"""The screens, which turn keys and clicks into moves and choose what to draw."""
