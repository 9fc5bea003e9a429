"""How bodies keep out of each other's way, and get past each other."""
