"""Follows the pages' links and submits their forms with mutated fields. Also drives the two editors."""

import json
import re
from collections import defaultdict
from html import unescape
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from assistant.games.ogre.ui.editor import routes
from assistant.web.hex_map import editor
from tests.fuzz.value_generator import NAMES, NUMBERS, REALS, WORDS
from tests.web.screen import Controls

BROWSER = {"Accept": "text/html"}
# A page's script sends its form's fields to these addresses while they are being typed.
_AS_TYPED = {
    "/new/{scenario_id}": ("GET", "bill"),
    "/odds/{tab}": ("GET", "regions"),
    "/monsters/{monster_id}": ("POST", "sheet"),
}


class PageRequests(HTMLParser):
    """Collects a page's links and forms. Each of `requests` is a method, an address and its fields."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.requests, self.fields = address, [], []
        self._form, self._select = None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        found, form = defaultdict(str, ((name, value or "") for name, value in attrs)), self._form
        if tag == "a" and found["href"].startswith(("/", "?")):
            link = urlsplit(urljoin(self.address, found["href"]))
            self.requests.append(("GET", link.path, dict(parse_qsl(link.query))))
        elif tag == "form" and not found["data-do"]:
            path = urlsplit(urljoin(self.address, found["action"])).path
            self._form = (found["method"].upper() or "GET", path, {})
            self.requests.append(self._form)
        elif tag == "button" and form and (found["name"] or found["formaction"]):
            path = urlsplit(found["formaction"]).path or form[1]
            self.requests.append(
                (found["formmethod"].upper() or form[0], path, form[2], {found["name"]: found["value"]})
            )
        elif tag == "option" and self._select:
            self.fields.append((self._select, found["value"]))
            if form and ("selected" in found or self._select not in form[2]):
                form[2][self._select] = found["value"]
        elif tag == "select":
            self._select = found["name"]
        elif tag in ("input", "textarea") and found["name"]:
            self.fields.append((found["name"], found["value"]))
            if form and (found["type"] not in ("checkbox", "radio") or "checked" in found):
                form[2][found["name"]] = found["value"]

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form


class Crawler:
    """Crawls the site. Every route is equally likely to be next, however many links lead to it."""

    def __init__(self, trial, generator, skipped):
        self.trial, self.generator, self.rng = trial, generator, generator.rng
        self._skipped, self._found, self._tried = re.compile(skipped), defaultdict(list), defaultdict(int)

    def browse(self, requests):
        for _ in range(requests):
            route = min(self._found, key=lambda route: self._tried[route] + self.rng.random())
            self._tried[route] += (2 if route[0] == "GET" else 1) if route[2] else 5
            page, (method, path, *fields) = self.rng.choice(self._found[route])
            fields = {name: value for each in fields for name, value in each.items()}
            fields = self._mutated(fields, page) if self.rng.random() < 0.8 else fields
            self.visit(path, method, fields)
            if fields and (script := _AS_TYPED.get(route[1])):
                self.visit(f"{path}/{script[1]}", script[0], fields)
        return self

    def visit(self, path, method="GET", fields=None):
        sent = {"data" if method == "POST" else "query_string": fields or None}
        response = self.trial.ask(method, path, headers=BROWSER, **sent)
        if response and response.location and not self._skipped.search(response.location):
            self.visit(response.location)
        elif response and response.mimetype == "text/html":
            page = PageRequests(path, response.text)
            for request in page.requests:
                if not self._skipped.search(request[1]):
                    route = self.trial.route(*request[:2])
                    self._found[request[0], route, any(request[2:])].append((page, request))
        return response

    def _mutated(self, fields, page):
        rng = self.rng
        fields = {name: typed or rng.choice(NAMES) * ("name" in name) for name, typed in fields.items()}
        for _ in range(rng.choice((1, 1, 1, 2, 4)) if fields else 0):
            name, choice = rng.choice(
                page.fields if page.fields and rng.random() < 0.3 else [*fields.items()]
            )
            number = rng.choice((rng.randint(0, 12), rng.choice(NUMBERS + REALS)))
            at = rng.randint(0, len(choice))
            typed = (rng.choice(NAMES), rng.choice(WORDS), f"{number}", f"{number}", choice)
            fields[name] = rng.choice((*typed, choice[:at] + rng.choice(typed) + choice[at + 1 :]))
        if fields and rng.random() < 0.1:
            name = rng.choice([*fields])
            fields[name.rpartition(".")[0] + rng.choice((".", "")) + rng.choice(WORDS)] = fields.pop(name)
        return fields


def edit(trial, generator, address, scenario, edits):
    """Makes random edits and then saves. Returns the id if the save was accepted."""
    rng, response = generator.rng, trial.get(f"{address}/{scenario}")
    if not (response and response.is_accepted):
        return None
    html, kept = response.text, json.loads(unescape(re.search(r"data-opened='(.*?)'", response.text)[1]))
    schema = (routes.EditRequest if address == "/tables" else editor.MapEditRequest).model_json_schema()
    for _ in range(edits):
        name, choice = rng.choice(PageRequests("", html).fields or [("title", "")])
        kind, _, path = name.rpartition(":")
        value = rng.choice((choice, generator.anything(), generator.word("name"), rng.randint(0, 60)))
        offered = Controls(html)
        generator.learn([offered.gestures, {"blocks": offered.pieces}])
        generated = generator.for_schema(schema["properties"]["edit"], schema["$defs"])
        typed = {"type": kind or "set", "path": path, "value": value}
        change = rng.choice((typed, generated, rng.choice(offered.gestures or [None])))
        body = {"table": kept["table"], "view": kept["view"], "edit": change}
        response = trial.post(f"{address}/edit", json=generator.mutated(body) if rng.random() < 0.2 else body)
        if response and response.status_code == 200:
            kept, html = kept | response.json, response.json["html"]
    body = {"table": kept["table"], "id": kept["id"]}
    trial.post(f"{address}/save", json=generator.mutated(body))
    return (response := trial.post(f"{address}/save", json=body)) and response.json.get("id")
