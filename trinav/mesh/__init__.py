"""The triangle navmesh. The modules here take a query from `NavMesh` to a search; the folders do the rest."""
