"""All the rows, in an order in which those that change a site for good come last."""

from . import agents, atlases, bodies, building, drawing, edits, queries

ROWS = [
    *building.loading(),
    *queries.on_mesh(),
    *queries.on_grid(),
    *queries.sight(),
    *queries.searches(),
    *queries.results(),
    *agents.orders(),
    *agents.crowds(),
    *bodies.rows(),
    *atlases.rows(),
    *drawing.rows(),
    *edits.undone(),
    *edits.whole_worlds(),
    *queries.filters(),
    *edits.lasting(),
    *building.commands(),
]
