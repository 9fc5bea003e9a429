"""Questions that need no search: point location, nearest points, raycasts and sampling."""
