"""The public address of the repository, and the way from there to Binder."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from lessontutor.faults import WrongCall

# No name or password before the host: the address is printed on a public page.
_ADDRESS = re.compile(r"https?://(?:www\.(?=git(?:hub|lab)\.com/))?([\w.:-]+)/([\w.~%+/-]+?)/*")


@dataclass(frozen=True)
class Repository:
    address: str
    on_binder: str

    @classmethod
    def at(cls, address: str) -> "Repository":
        if parts := _ADDRESS.fullmatch(address):
            host, path = parts[1].lower(), parts[2].removesuffix(".git")
            address = address.rstrip("/")
            if host == "github.com" and path.count("/") == 1:
                return cls(address, f"gh/{path}")
            if host == "gitlab.com" and "/" in path and "/-/" not in path:
                return cls(address, f"gl/{quote(path, safe='')}")
            if host not in ("github.com", "gitlab.com"):
                return cls(address, f"git/{quote(address, safe='')}")
        raise WrongCall(
            "--repository needs the public address of the repository itself, with no password "
            "or branch in it, such as https://github.com/OWNER/REPOSITORY."
        )

    def binder_link(self, notebook: str) -> str:
        return f"https://mybinder.org/v2/{self.on_binder}/HEAD?urlpath=lab/tree/{quote(notebook)}"
