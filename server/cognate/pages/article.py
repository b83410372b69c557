"""A page of text for a VS Code webview: a concept, or a comparison."""

from markdown_it import MarkdownIt

_HEAD = """<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 46em; margin: 0 auto; padding: 0.5em 1.6em 3em; overflow-wrap: break-word; }
p, li { font-size: 14px; line-height: 1.55; }
h1 { font-size: 1.7em; font-weight: 600; line-height: 1.25; }
h2 { font-size: 1.1em; font-weight: 600; margin: 1.6em 0 0.5em; }
a { text-decoration: none; }
a:hover { text-decoration: underline; }
ul { padding-left: 1.3em; }
blockquote { margin: 1em 0; padding: 0.1em 1em; border-left: 3px solid var(--vscode-focusBorder); }
</style>
"""


def article_html(markdown: str) -> str:
    """It runs no script and loads nothing."""
    reader = MarkdownIt("commonmark", {"html": False}).disable("image")
    return f"{_HEAD}{reader.render(markdown)}"
