"""Copy the schema of settings into the VS Code extension's package.json."""

import json
from pathlib import Path
from typing import Any

import msgspec

from cognate.store.settings import PERSONAL, Settings

MANIFEST = Path(__file__).resolve().parents[1] / "client-vscode" / "package.json"
CLIENT_ONLY = "cognate.serverPath"


def updated_manifest() -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(MANIFEST.read_text(encoding="utf-8"))
    configuration = manifest["contributes"]["configuration"]
    schema = msgspec.json.decode(msgspec.json.encode(msgspec.json.schema(Settings)))
    configuration["properties"] = {
        f"cognate.{key}": {
            **entry,
            "order": order,
            "scope": "machine-overridable" if key in PERSONAL else "window",
        }
        for order, (key, entry) in enumerate(schema["$defs"]["Settings"]["properties"].items())
    } | {CLIENT_ONLY: configuration["properties"][CLIENT_ONLY]}
    restricted = [f"cognate.{key}" for key in sorted(PERSONAL)]
    manifest["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"] = restricted
    return manifest


if __name__ == "__main__":
    text = json.dumps(updated_manifest(), indent=2, ensure_ascii=False)
    MANIFEST.write_text(text + "\n", encoding="utf-8")
