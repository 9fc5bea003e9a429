"""The demo: a small heist game, and a viewer for your own maps. It uses only trinav's public names."""
