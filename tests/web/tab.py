"""A browser tab without the browser: it holds a page's components, and runs the server's callbacks over them."""

import html
import json
import re

from dash import stringify_id

from dashboard.web.editing import STORES

CALLBACKS = "/_dash-update-component"


def components_in(node):
    if isinstance(node, list):
        for child in node:
            yield from components_in(child)
    elif isinstance(node, dict):
        yield node
        yield from components_in(node["props"].get("children"))


def text_in(node):
    if isinstance(node, list):
        return "".join(map(text_in, node))
    if isinstance(node, dict):
        markup = node["props"].get("markup")
        return html.unescape(re.sub("<[^>]*>", " ", markup)) if markup else text_in(node["props"].get("children"))
    return "" if node is None else str(node)


class Tab:
    def __init__(self, client, address, **stored):
        self.client, self.root = client, client.get("/_dash-layout").json
        self.callbacks = [one for one in client.get("/_dash-dependencies").json if not one["clientside_function"]]
        for name in STORES:
            self.props({"stored": name})["data"] = stored.get(name)
        path, _, search = address.partition("?")
        self.set("route", "data", {"pathname": path, "search": search, "at": 1})

    def props(self, id):
        return next(one["props"] for one in components_in(self.root) if one["props"].get("id") == id)

    def request(self, id, name, value):
        """Change a property, and return what the browser would send for it."""
        self.props(id)[name] = value
        callback = next(one for one in self.callbacks if any(self._takes(spec, id, name) for spec in one["inputs"]))
        outputs = [one.rpartition(".")[::2] for one in callback["output"].strip(".").split("...")]
        outputs = [self._resolved({"id": pattern, "property": name}, values=False) for pattern, name in outputs]
        return {
            "output": callback["output"],
            "outputs": outputs if callback["output"].startswith("..") else outputs[0],
            "inputs": list(map(self._resolved, callback["inputs"])),
            "state": list(map(self._resolved, callback["state"])),
            "changedPropIds": [f"{stringify_id(id)}.{name}"],
        }

    def set(self, id, name, value):
        """Change a property, run its callback, and return the properties that this sets, by ID."""
        response = self.client.post(CALLBACKS, json=self.request(id, name, value))
        assert response.status_code in (200, 204), response.text
        outputs = response.json["response"] if response.status_code == 200 else {}
        for key, props in outputs.items():
            self.props(json.loads(key) if key.startswith("{") else key).update(props)
        return outputs

    def control(self, name):
        return next(id for id in self._ids() if isinstance(id, dict) and id.get("param") == name)

    def edit(self, **values):
        """All at once, as when the server is slow."""
        *earlier, (last, value) = values.items()
        for name, held in earlier:
            self.props(self.control(name))["value"] = held
        return self.set(self.control(last), "value", value)

    def ask(self, store, does, **request):
        """Press one of a store's buttons, and let the page follow."""
        self.set({"asked": store}, "data", {"does": does, **request})
        self.set({"stored": store}, "data", self.store(store))
        return text_in(self.props({"outcome": store, "page": "here"}).get("children"))

    def pause(self):
        self.set("paused", "data", 1)
        return self

    def store(self, name):
        return self.props({"stored": name})["data"]

    @property
    def view(self):
        return self.props("view")["data"]

    def slot(self, name):
        return next(one for one in components_in(self.root) if one["props"].get("data-slot") == name)

    def text(self, name=None):
        return text_in(self.slot(name) if name else self.root)

    def figure(self, chart="frontier"):
        return self.props(next(id for id in self._ids() if isinstance(id, dict) and id.get("chart") == chart))["figure"]

    def _ids(self):
        return [one["props"]["id"] for one in components_in(self.root) if "id" in one["props"]]

    def _matching(self, spec):
        pattern = json.loads(spec["id"]) if spec["id"].startswith("{") else spec["id"]
        if isinstance(pattern, str):
            return [id for id in self._ids() if id == pattern]
        like = [id for id in self._ids() if isinstance(id, dict) and id.keys() == pattern.keys()]
        return [id for id in like if all(wanted in (["ALL"], id[key]) for key, wanted in pattern.items())]

    def _takes(self, spec, id, name):
        return spec["property"] == name and id in self._matching(spec)

    def _resolved(self, spec, values=True):
        found = [
            {"id": id, "property": spec["property"]}
            | ({"value": self.props(id).get(spec["property"])} if values else {})
            for id in self._matching(spec)
        ]
        return found if '["ALL"]' in spec["id"] else next(iter(found), spec | {"value": None})
