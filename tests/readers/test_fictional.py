import itertools

from dashboard.readers.fictional import fictional_points
from dashboard.readers.loader import read_paths
from dashboard.results.point import AVAILABILITIES, STATUSES
from tests.fictional import submissions, write_tree


def test_the_same_seed_gives_the_same_submissions_at_any_size():
    assert list(submissions(3, seed=7)) == list(submissions(9, seed=7))[:3] != list(submissions(3, seed=8))


def test_every_status_and_availability_occurs_and_nothing_looks_published(published):
    points = fictional_points(27)
    kinds = {(point.status, point.availability) for point in points if point.model == "Fable-70B"}
    assert kinds == set(itertools.product(STATUSES, AVAILABILITIES))
    assert all(point.system.startswith("Fictional") and point.result_id is None for point in points)
    for column in ("organization", "model", "accelerator"):
        assert not {getattr(point, column) for point in points} & set(published.table[column])


def test_the_demo_holds_what_the_loader_reads_from_its_submissions(tmp_path):
    write_tree(tmp_path, 27)
    unclaimed = {"status": "unverified", "status_basis": None, "obtained": None}
    assert read_paths([tmp_path]) == ([point._replace(**unclaimed) for point in fictional_points(27)], [])
