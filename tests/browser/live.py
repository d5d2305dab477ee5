"""The built site on a plain static host, and a visitor's tab on its live notebooks."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote

from tests.browser.lab import PANEL, PATIENCE, QUIET, TOO_LATE, WINDOW, Lab, find_browser

ONLY_THIS_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(site):
    """Give the address of a site, which lies in a folder of its host."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent))
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/{quote(site.name)}"
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def visit(browser, url, profile, **options):
    """Start a browser that can reach no other host. With the same profile, it is the same one."""
    context = browser.browser_type.launch_persistent_context(
        profile,
        executable_path=find_browser(),
        args=[*QUIET, ONLY_THIS_HOST],
        **{"viewport": WINDOW, **options},
    )
    try:
        yield Visitor(context, url)
    finally:
        context.close()


class Visitor(Lab):
    def __init__(self, context, url):
        self.url, self.page = url, context.pages[0]
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.requests = []
        context.on("request", lambda request: self.requests.append(request.url))
        self.name, self.is_waiting = None, False

    @property
    def elsewhere(self):
        host = self.url.rpartition("/")[0]
        return [url for url in self.requests if url.startswith("http") and host not in url]

    def address(self, name):
        return f"{self.url}/live/lab/index.html?path={quote(name)}"

    def pieces_shown_by(self, code):
        """Run code that is in no cell, and give the text of each message. An error is raised."""
        pieces, reply = self.page.evaluate(
            f"""async code => {{
                const run = {PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
                const pieces = [];
                run.onIOPub = ({{ content: {{ text, data }} }}) =>
                    void pieces.push(text ?? data?.["text/plain"]);
                const {{ content }} = await Promise.race([run.done, {TOO_LATE}]);
                return [pieces.filter(Boolean), content];
            }}""",
            code,
        )
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return pieces

    def python(self, code):
        return "".join(self.pieces_shown_by(code))

    def run_unseen(self, cells):
        """Run cells that are in no notebook. Give each one's error, and the verdicts on it."""
        return self.page.evaluate(
            f"""async cells => {{
                const {{ kernel }} = {PANEL}.sessionContext.session, found = [];
                for (const {{ id, source }} of cells) {{
                    const run = kernel.requestExecute({{ code: source }}, true, {{ cellId: id }});
                    const shown = [];
                    run.onIOPub = ({{ content }}) => void shown.push(content);
                    const {{ content }} = await Promise.race([run.done, {TOO_LATE}]);
                    const verdict = shown.find(each => each.metadata?.chesslessons);
                    found.push({{
                        error: content.ename ? `${{content.ename}} ${{content.evalue}}` : "",
                        passed: verdict?.metadata.chesslessons.passed ?? false,
                        words: shown.map(each => each.data?.["text/plain"] ?? "").join(" "),
                    }});
                }}
                return found;
            }}""",
            [{"id": cell.id, "source": cell.source} for cell in cells],
        )

    def add(self, code):
        """Put a new cell at the end, start it, and give what it shows."""
        cell = {"cell_type": "code", "source": code, "metadata": {"trusted": True}}
        self.page.evaluate(f"cell => void {PANEL}.model.sharedModel.addCell(cell)", cell)
        place = len(self.sources()) - 1
        self.select(place)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
        return self.output(place)
