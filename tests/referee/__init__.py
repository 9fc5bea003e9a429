"""The referee plays generated games on trinav's public names, and checks the agents' rules after each frame.

1. No body enters or crosses what is closed to it, even in the frame of an edit.
2. None moves faster than its speed, unless it is pushed, linked, put somewhere or lifted out of an obstacle.
3. If a way is open, and the bodies on it can get past each other, the agent arrives. If they cannot, it reports
   "stuck" and rests. It sets off within a second.
4. Each event is true, and comes once.
5. Once the orders have ended, everybody comes to rest.
6. A save made in any frame loads, and the orders go on.
7. The same scene gives the same events under each way of moving that can do it.

It keeps its own record of the map, the edits and the orders, and never asks trinav whether a way is open.
`python -m tests.referee FIRST COUNT` plays the games with those seeds. `side` has the games of jumpers.

| To add | Touch |
|---|---|
| A way of moving, or a kind of body | A class in `ways`, and its options in `generate`. |
| An order | A class in `duties`, and a plan in `plans`. |
| An edit | A method of `ground.Ground`, and a plan in `plans`. |
| Another call on an agent | A function in `calls`, and a plan in `plans`. |
| A kind of map | A function in `maps`. |
| A call that takes a point or a shape | Also `atlases.Maps.source`, which writes it with the name of its map. |
"""
