import math
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import trinav
from trinav.path import make_path
from trinav.scheduling.scheduler import hurry


class Ruler:
    """A pathfinder whose searches take one step for each pixel between their ends."""

    def __init__(self, upkeep=0):
        self.upkeep = upkeep
        self.ran = []
        self.open = 0

    def search(self, start, goal, shared=False, terrain=None):
        return RulerSearch(self, start, goal, shared)

    def improve(self, steps):
        used = min(steps, self.upkeep)
        self.upkeep -= used
        return used


class RulerSearch:
    def __init__(self, ruler, start, goal, shared):
        self.ruler, self.start, self.goal, self.shared = ruler, start, goal, shared
        self.left = self.length = max(int(math.dist(start, goal)), 1)
        self.done, self.path, self.restarts = False, None, 0

    def advance(self, steps):
        if self.left == self.length:
            self.ruler.ran.append(self)
            self.ruler.open += 1
        used = min(steps, self.left)
        self.left -= used
        if not self.left:
            self.done = True
            self.ruler.open -= 1
            self.path = make_path([self.start, self.goal], self.length, self.length, True, None, None)
        return used

    def close(self):
        if 0 < self.left < self.length:
            self.ruler.open -= 1


def drain(scheduler):
    finished = []
    while scheduler.pending:
        finished += scheduler.update()
    return finished


def test_a_long_search_resumes_across_updates():
    scheduler = trinav.Scheduler(budget_steps=100)
    request = scheduler.request(Ruler(), (0, 0), (950, 0))
    assert [scheduler.update() for _ in range(9)] == [[]] * 9
    assert (request.done, request.path, scheduler.used_steps, scheduler.longest_wait) == (False, None, 100, 9)
    assert scheduler.update() == [request]
    assert (request.path.points, request.waited, scheduler.mean_wait) == ([(0, 0), (950, 0)], 9, 9)


def test_higher_priorities_go_first_and_equal_ones_in_turn():
    scheduler, ruler = trinav.Scheduler(budget_steps=10), Ruler()
    asked = [scheduler.request(ruler, (0, y), (300, y), rank) for y, rank in enumerate([0, 5, 0, -1, 5])]
    assert drain(scheduler) == [asked[index] for index in (1, 4, 0, 2, 3)]


@pytest.mark.parametrize("length", [5, 100, 1000])
def test_a_stream_of_urgent_requests_starves_nobody(length):
    scheduler, ruler = trinav.Scheduler(budget_steps=100), Ruler()
    humble = [scheduler.request(ruler, (0, y), (300, y), priority=-1e9) for y in range(3)]
    for frame in range(160):
        for y in range(10):
            scheduler.request(ruler, (frame, y), (frame + length, y), priority=1e9)
        scheduler.update()
    assert all(request.done for request in humble)


def test_a_cancelled_request_is_never_done_and_frees_its_search():
    scheduler, ruler = trinav.Scheduler(budget_steps=100), Ruler()
    first, second = (scheduler.request(ruler, (0, y), (500, y)) for y in range(2))
    scheduler.update()
    first.cancel()
    first.cancel()
    assert drain(scheduler) == [second]
    second.cancel()
    assert (first.cancelled, first.done, second.cancelled, ruler.open) == (True, False, False, 0)


def test_a_newer_request_of_one_owner_takes_over_the_turn():
    scheduler, ruler, owner = trinav.Scheduler(budget_steps=100), Ruler(), []
    old = scheduler.request(ruler, (0, 0), (500, 0), owner=owner)
    other = scheduler.request(ruler, (0, 1), (500, 1))
    scheduler.update()
    new = scheduler.request(ruler, (0, 0), (600, 0), owner=owner)
    assert (old.cancelled, scheduler.pending) == (True, 2)
    assert drain(scheduler) == [new, other]


def test_a_request_that_is_always_replaced_does_not_hold_up_the_queue():
    scheduler, ruler = trinav.Scheduler(budget_steps=100), Ruler()
    scheduler.request(ruler, (0, 0), (500, 0), owner="fidget")
    other = scheduler.request(ruler, (0, 1), (500, 1))
    for frame in range(20):
        scheduler.request(ruler, (0, 0), (501 + frame, 0), owner="fidget")
        scheduler.update()
    assert other.done


def test_requests_for_one_goal_share_and_identical_ones_are_answered_once():
    scheduler, ruler = trinav.Scheduler(budget_steps=100), Ruler()
    asked = [scheduler.request(ruler, (0, y), (90, 0), terrain={"mud": 2}) for y in (0, 1, 0, 0)]
    scheduler.request(ruler, (0, 0), (90, 0), terrain={"mud": 3})
    assert len(drain(scheduler)) == 5
    assert [search.shared for search in ruler.ran] == [True, True, False]
    asked[0].path.points.pop()
    assert asked[2].path.points == asked[3].path.points == [(0, 0), (90, 0)]


def test_a_moving_start_is_read_when_the_search_begins():
    scheduler, walker, heard = trinav.Scheduler(), SimpleNamespace(position=(0, 0)), []
    request = scheduler.request(Ruler(), walker, (9, 9), on_done=heard.append)
    walker.position = (4, 4)
    assert drain(scheduler) == heard == [request]
    assert request.path.points[0] == (4, 4)


def test_upkeep_gets_only_the_spare_budget():
    scheduler, ruler = trinav.Scheduler(budget_steps=100), Ruler(upkeep=1000)
    scheduler.maintain(ruler)
    request = scheduler.request(ruler, (0, 0), (200, 0))
    scheduler.update()
    scheduler.update()
    assert (request.done, ruler.upkeep) == (True, 1000)
    scheduler.update()
    assert ruler.upkeep == 900


def test_the_least_budget_still_gets_there():
    scheduler = trinav.Scheduler(budget_ms=1e-9)
    request = scheduler.request(Ruler(), (0, 0), (160, 0))
    for _ in range(160):
        scheduler.update()
    assert request.done


def test_bad_arguments_fail_at_once():
    scheduler = trinav.Scheduler()
    for budget in (0, -1, math.nan, math.inf):
        with pytest.raises(ValueError, match="budget_ms"):
            trinav.Scheduler(budget)
        with pytest.raises(ValueError, match="budget_steps"):
            trinav.Scheduler(budget_steps=budget)
    with pytest.raises(TypeError, match="NavMesh or a Grid"):
        scheduler.request("mesh", (0, 0), (1, 1))
    with pytest.raises(ValueError, match="goal"):
        scheduler.request(Ruler(), (0, 0), (math.nan, 1))
    with pytest.raises(ValueError, match="priority"):
        scheduler.request(Ruler(), (0, 0), (1, 1), math.nan)
    with pytest.raises(TypeError, match="colour"):
        scheduler.request(Ruler(), (0, 0), (1, 1), colour="red")
    assert scheduler.pending == 0


def test_an_error_in_one_request_loses_no_other():
    scheduler, ruler = trinav.Scheduler(budget_steps=1000), Ruler()
    walker = SimpleNamespace(position=(0, 0))
    before = scheduler.request(ruler, (0, 0), (5, 0))
    scheduler.request(ruler, walker, (6, 0))
    after = scheduler.request(ruler, (0, 0), (7, 0))
    walker.position = None
    with pytest.raises(TypeError, match="start"):
        scheduler.update()
    assert scheduler.update() == [before, after]


def test_requests_from_several_threads_are_all_answered():
    scheduler, ruler, asked = trinav.Scheduler(budget_steps=500), Ruler(), []

    def ask(x):
        for y in range(200):
            asked.append(scheduler.request(ruler, (x, y), (50, 0)))
            if y % 20 == 0:
                scheduler.update()

    threads = [threading.Thread(target=ask, args=(x,)) for x in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    drain(scheduler)
    assert [request.path.points[0] for request in asked] == [request.start for request in asked]
    assert len(asked) == 800


def maze(size):
    """One corridor that winds to and fro across the whole square."""
    blocked = np.zeros((size, size), bool)
    blocked[1::4, :-1] = blocked[3::4, 1:] = True
    return trinav.Level.from_array(blocked)


@pytest.mark.parametrize("count", [1, 50])
@pytest.mark.parametrize("method", ["exact", "funnel", "jump", "astar"])
def test_long_searches_keep_to_the_budget_and_give_the_unsliced_answers(method, count):
    size = 25 if count > 1 else 401 if trinav.COMPILED or method == "jump" else 201
    on_mesh = method in ("exact", "funnel")
    finder = trinav.NavMesh(maze(size), wait=False) if on_mesh else trinav.Grid(maze(size))
    ends = [((0.5 + n / 4, 0.5), (0.5 + n / 4, size - 0.5)) for n in range(count)]
    scheduler = trinav.Scheduler(budget_steps=200)
    asked = [scheduler.request(finder, start, goal, method=method) for start, goal in ends]
    used = []
    while scheduler.pending:
        scheduler.update()
        used.append(scheduler.used_steps)
        assert finder.find_path((0.5, 2.5), (0.5, 4.5), method=method).length < 3  # disturbs nothing
    assert len(used) > 1
    assert np.median(used) < 200 + 150  # the last piece of work in an update may run over
    assert [each.path.points for each in asked] == [
        finder.find_path(*pair, method=method).points for pair in ends
    ]


@pytest.mark.parametrize("kind", [trinav.NavMesh, trinav.Grid])
def test_shared_work_gives_paths_as_short_as_separate_searches(kind):
    finder, scheduler = kind(maze(21)), trinav.Scheduler(budget_steps=300)
    starts = [(x + 0.5, y + 0.5) for x in range(0, 20, 7) for y in range(0, 20, 4)] * 2
    asked = [scheduler.request(finder, start, (10.5, 20.5)) for start in starts]
    drain(scheduler)
    assert scheduler.searches == len(starts) / 2
    lengths = [finder.find_path(start, (10.5, 20.5)).length for start in starts]
    assert [each.path.length for each in asked] == pytest.approx(lengths)


@pytest.mark.parametrize(("kind", "options"), [("navmesh", {"method": "centroid"}), ("grid", {})])
def test_a_search_loses_few_updates_although_its_world_is_edited_before_each(kind, options):
    walls = [(x, 20 * (x % 8 == 0), 1, 80) for x in range(12, 392, 4)]
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 100), walls), radii=[0])
    finder = world.navmesh() if kind == "navmesh" else world.grid(cell_size=1)

    def ask(is_edited):
        scheduler = trinav.Scheduler(budget_steps=20)
        request = scheduler.request(finder, (5, 50), (395, 50), **options)
        for _ in range(1000):
            if is_edited:
                world.add_obstacle((1, 1, 2, 2)).remove()
            scheduler.update()
        return request

    quiet, request = ask(False), ask(True)
    # Two restarts and a check at the end cost it five updates at most, and it keeps to the budget meanwhile.
    assert 2 < quiet.waited <= request.waited <= quiet.waited + 5
    assert request.path.points[-1] == (395, 50)


def test_only_a_finder_can_be_maintained():
    scheduler = trinav.Scheduler()
    with pytest.raises(TypeError, match="must be a NavMesh or a Grid"):
        scheduler.maintain(None)
    assert scheduler.update() == []


@pytest.mark.parametrize("budget", [1, 100, 8000])
def test_chores_and_searches_each_get_half_of_the_one_budget(budget):
    scheduler, chores = trinav.Scheduler(budget_steps=budget), [Ruler(10**9), Ruler(10**9)]
    scheduler.request(Ruler(), (0, 0), (10**9, 0))
    for chore in chores * 2:
        hurry(scheduler, chore, chore.improve)
    for _ in range(40):
        scheduler.update()
        assert scheduler.used_steps == budget
    assert [10**9 - chore.upkeep for chore in chores] == [10 * budget] * 2


def test_a_chore_comes_before_upkeep_and_is_dropped_when_it_is_done():
    scheduler, chore, mesh = trinav.Scheduler(budget_steps=100), Ruler(130), Ruler(1000)
    scheduler.maintain(mesh)
    hurry(scheduler, chore, chore.improve)
    for left in (30, 1000), (0, 930):
        scheduler.update()
        assert (chore.upkeep, mesh.upkeep) == left
    chore.upkeep = 5
    scheduler.update()
    assert chore.upkeep == 5
