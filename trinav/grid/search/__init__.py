"""The searches over the cells of a grid."""
