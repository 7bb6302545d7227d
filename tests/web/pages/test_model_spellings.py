from dashboard.results.own import as_own
from dashboard.results.point import Point
from dashboard.web.pages.your_curve.arrivals import arrivals
from dashboard.web.stores.curves import StoredCurve, Tab


def test_a_new_curve_takes_the_tabs_spelling_of_its_model_and_keeps_its_id():
    held, fresh = (
        StoredCurve(as_own([Point("c", model, 8, system_tps=800.0, system=system, source_format="Table")]))
        for system, model in (("One", "acme/Fable-70B"), ("Two", "Fable-70B"))
    )
    (arrival,) = arrivals(Tab([held]), [fresh], None)
    assert (arrival.curve.id, arrival.curve.points[0].model) == (fresh.id, "acme/Fable-70B")
    assert arrival.remark == "Fable-70B is taken to be acme/Fable-70B."
