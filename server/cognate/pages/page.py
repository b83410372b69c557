"""A network as one interactive HTML page that needs no other file."""

import base64
import hashlib
import html
from importlib.resources import files
from string import Template

import msgspec

from cognate.analysis.network import Network
from cognate.pages.layout import lay_out

_SCRIPTS = ("model.js", "drawing.js", "camera.js", "panels.js", "main.js")


def to_html(network: Network) -> str:
    """The page, for a browser or a VS Code webview.

    Its policy admits its own script and style alone. In a webview, a click on a node or a source
    posts `{type: "open", location: {path, line, column, url}}`.
    """
    script = "\n".join(map(_asset, _SCRIPTS))
    style = _asset("page.css")
    data = {
        "network": network,
        "positions": [(round(point.real, 2), round(point.imag, 2)) for point in lay_out(network)],
    }
    return Template(_asset("page.html")).substitute(
        title=html.escape(network.title),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (files("cognate.pages") / "viewer" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
