"""Routes across the maps of an atlas: a graph of the gates between them, whose edges are paths in one map."""
