"""Sends requests to the app, and records each one that crashes, hangs, or changes data though refused."""

import re
import signal
import time
import traceback
from collections import Counter
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from werkzeug.routing import Map

from assistant.engine.objections import Refusal
from assistant.session import NoSuchGame
from tests.conftest import every_route
from tests.fuzz.contract import DOCUMENT, schema_errors

HANG_SECONDS = 20
_QUOTED = re.compile(r"""="[^"]*"|='[^']*'""")
# This matches unescaped `value_generator.NAMES`, and markup that the Content-Security-Policy forbids.
_NOT_TEXT = re.compile(
    r"<zz|<img src=x|q49q|&amp;(lt|#34|#39);|<style|<script>|<\w[^<>]*\s(style|on[a-z]+|zz)\b"
)


class Hang(BaseException):
    pass


@dataclass
class Findings:
    """A trial's results. `faults` has an example for each failing place; `slowest` omits workers' time."""

    counts: Counter = field(default_factory=Counter)
    faults: dict = field(default_factory=dict)
    accepted: Counter = field(default_factory=Counter)
    slowest: tuple = (0.0, "")


def markup_in(html):
    return (found := _NOT_TEXT.search(_QUOTED.sub("", html))) and found[0][-80:]


@contextmanager
def _watchdog():
    """Raises Hang after HANG_SECONDS of CPU time, which a busy machine does not affect."""

    def bark(*_):
        raise Hang

    signal.signal(signal.SIGVTALRM, bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class Trial:
    def __init__(self, client, service, findings=None):
        self.client, self.service, self.findings = client, service, findings or Findings()
        self._routes = Map(rule.empty() for rule in every_route(client.application)).bind("localhost")
        self._working, self._has_imported = 0.0, False

    def get(self, path, **more):
        return self.ask("GET", path, **more)

    def post(self, path, **more):
        return self.ask("POST", path, **more)

    def ask(self, method, path, **more):
        """Sends and checks a request. Returns the response with `is_accepted` added, or None
        after a crash.
        """
        findings, before, request = self.findings, self._stored(path), f"{method} {path} {more!r:.1500}"
        findings.counts["requests"] += 1
        self._working, start = 0.0, time.process_time()
        seconds = None
        with (
            self.watching(request),
            patch.object(self.service.host.workers, "start", self._run_inline),
            self.client.open(path, method=method, buffered=True, **more) as response,
        ):
            seconds = time.process_time() - start - self._working
        if seconds is None:
            return None
        findings.slowest = max(findings.slowest, (seconds, request[:200]))
        body = response.json if response.is_json else {}
        response.is_accepted = response.status_code < 400 and not body.get("fault")
        findings.counts["accepted" if response.is_accepted else "refused"] += 1
        route = self.route(method, response.request.path)
        findings.accepted[method, route] += response.is_accepted
        if response.status_code >= 500:
            self.fault(f"{response.status_code} from {route}", request)
        self._has_imported |= route == "/import"
        if b"stored game is damaged" in response.data and not self._has_imported:
            self.fault(f"a state that cannot be stored from {route}", f"{body.get('message')}: {request}")
        if not (response.is_accepted and method == "POST") and self._stored(path) != before:
            self.fault(f"a change from a refused {route}", request)
        if markup := markup_in(response.text if response.mimetype == "text/html" else body.get("html", "")):
            self.fault(f"markup from {route}", f"{markup}: {request}")
        if route in DOCUMENT["paths"]:
            for error in schema_errors(route, method, response)[:1]:
                self.fault(f"a reply from {route} that is not as described", f"{error}: {request}")
        return response

    @contextmanager
    def watching(self, example):
        try:
            with _watchdog() if hasattr(signal, "setitimer") else nullcontext():
                yield
        except (Exception, Hang) as error:
            ours = [
                each
                for each in traceback.extract_tb(error.__traceback__)
                if "site-packages" not in each.filename
            ]
            place = " < ".join(f"{Path(each.filename).name}:{each.lineno}" for each in ours[:-5:-1])
            self.fault(f"{type(error).__name__} at {place}", f"{error!s:.200}: {example}")

    def fault(self, place, example):
        self.findings.counts["faults"] += 1
        self.findings.faults.setdefault(place, example)

    def route(self, method, path):
        if not self._routes.test(path, method):
            return None
        return re.sub(
            r"<(?:[^>]*:)?(\w+)>", r"{\1}", self._routes.match(path, method, return_rule=True)[0].rule
        )

    def _stored(self, path):
        """Returns a snapshot of the list of games, the library's files, and the state of the
        game in `path`.
        """
        files = {file: file.stat().st_mtime_ns for file in self.service.data_dir.glob("*/*.toml")}
        try:
            play = self.service._session(re.search(r"/games/(\w*)|$", path)[1] or "")
        except (NoSuchGame, Refusal):
            play = None
        return self.service.games(), files, play and play.game.pack(play.state).state

    def _run_inline(self, function, *args):
        """Runs a job in this process instead of a worker, so that its error is blamed on the request."""
        job, start = Future(), time.process_time()
        try:
            job.set_result(function(*args))
        except Refusal as refusal:
            job.set_exception(refusal)
        self._working += time.process_time() - start
        return job
