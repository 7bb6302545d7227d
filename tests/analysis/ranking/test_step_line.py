from dashboard.analysis.ranking.frontier import falling_steps


def test_every_step_drops_at_the_speed_of_the_step_before_it():
    corners = falling_steps([(80, 50), (50, 100), (20, 500), (10, 900)])
    assert corners[1:] == [(10, 900), (10, 500), (20, 500), (20, 100), (50, 100), (50, 50), (80, 50)]
