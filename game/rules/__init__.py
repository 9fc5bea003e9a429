"""What happens in the game. Nothing here draws, or imports pygame."""
