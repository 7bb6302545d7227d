"""A point's accuracy scores as one line, such as "swe_bench 93.5%; inline 58.6%"."""

from dashboard.readers.documents import Fields, mappings, number
from dashboard.results.text import stated


def accuracy_text(results: Fields) -> str | None:
    scores = results.get("accuracy_scores", results)
    if "score" in results and not isinstance(results["score"], dict):
        named = [(results.get("metric") or "score", results["score"])]
    elif isinstance(scores, dict):
        named = [(name, entry.get("score")) for name, entry in scores.items() if isinstance(entry, dict)]
    else:
        named = [(entry.get("dataset_name"), entry.get("score")) for entry in mappings(scores)]
    parts = []
    for dataset, score in named:
        for name, value in (score if isinstance(score, dict) else {str(dataset or "score"): score}).items():
            name = str(name).partition("::")[0]
            if name.startswith(("gen_", "tokens_", "num_")) or (figure := number(value, name)) is None:
                continue
            if name.startswith("rouge"):
                parts.append(f"{name} {figure:.2f}")
            else:
                # Some scorers write a fraction and some a percentage.
                percent = figure * 100 if figure <= 1 else figure
                parts.append(f"{'inline' if name == 'performance' else name} {percent:.2f}%")
    return stated("; ".join(parts))
