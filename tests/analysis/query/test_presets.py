from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.presets import PRESETS

CHATBOT, INTERNAL_TOOL, POWER_USERS = PRESETS


def test_a_preset_sets_only_what_it_names():
    mine = {"availability": "Available", "rank_by": "kw"}
    query = POWER_USERS.applied_to(Query.parse({"max_ttft": 400, "min_interactivity": 20} | mine))
    assert query.parameters() == {"min_interactivity": "80", "fastest": "true"} | mine
    assert POWER_USERS.matches(query)


def test_a_preset_takes_back_what_the_one_in_force_had_set():
    assert CHATBOT.applied_to(INTERNAL_TOOL.applied_to(Query())) == CHATBOT.applied_to(Query())
