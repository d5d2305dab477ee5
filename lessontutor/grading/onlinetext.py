"""Turn the HTML of Moodle's online text back into the lines that were typed."""

from html.parser import HTMLParser


class _Typed(HTMLParser):
    """Collects the lines that a browser would show."""

    BLOCKS = ("p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5")
    UNSEEN = ("style", "script", "title")

    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = ["\n"]
        self.hidden = self.in_pre = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._edge(tag, True)
        if tag == "br":
            self.text.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag, False)

    def handle_data(self, data: str) -> None:
        if not self.in_pre and self.text[-1].endswith("\n"):
            data = "" if data.isspace() and "\n" in data else data.removeprefix("\n")
        if data and not self.hidden:
            self.text.append(data.replace("\xa0", " "))

    def _edge(self, tag: str, opens: bool) -> None:
        self.hidden = opens if tag in self.UNSEEN else self.hidden
        self.in_pre = opens if tag == "pre" else self.in_pre
        if tag in self.BLOCKS and not self.text[-1].endswith("\n"):
            self.text.append("\n")


def typed_text(html: str) -> str:
    parser = _Typed()
    parser.feed(html)
    parser.close()
    return "".join(parser.text).strip("\n") + "\n"
