"""Side views: the ledges that a body can stand on, and the walks, jumps, falls and climbs between them."""
