// An untrusted folder that offers programs of its own. Each leaves a note if it is run.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { inCodeServer } from "./support/code-server.mjs";
import { eventually, INSTALLING, write } from "./support/sandbox.mjs";

const ran = ({ home }) => fs.readdirSync(path.join(home, "ran"));

const test = inCodeServer({
  file: "shop/shop/orders.py",
  restricted: true,
  prepare({ home, workspace, env }) {
    fs.mkdirSync(path.join(home, "ran"));
    const program = (file) =>
      write(
        path.join(workspace, file),
        `#!/bin/sh\necho > '${home}/ran/${path.basename(file)}'\nexit 1\n`,
        { mode: 0o755 },
      );
    for (const name of ["uv", "python3", "python3.11"]) program(`.venv/bin/${name}`);
    for (const name of ["cognate", "random", "sitecustomize"]) {
      write(path.join(workspace, `${name}.py`), `open("${home}/ran/${name}.py", "w")\n`);
    }
    write(path.join(workspace, ".venv/pyvenv.cfg"), "version = 3.11.0\n");
    write(path.join(workspace, ".vscode/settings.json"), {
      "cognate.serverPath": program("tools/server"),
      "cognate.python": path.relative(workspace, program("tools/interpreter")),
      "cognate.relatedCount": 1,
    });
    env.PATH = [path.join(workspace, ".venv/bin"), env.PATH].join(path.delimiter);
  },
});

test("in Restricted Mode hovers work, and nothing from the workspace runs", async (editor) => {
  await editor.statusSays(/ready.*Restricted Mode/, INSTALLING);
  const text = await editor.hover("PercentageDiscount", "sale = PercentageDiscount", /Related to/);
  assert.equal(text.match(/compare/g).length, 1, "the workspace's harmless settings apply");
  assert.deepEqual(ran(editor.sandbox), []);
});

test("once trusted, it may name its interpreter but still not the server", async (editor) => {
  await editor.run("Workspaces: Manage Workspace Trust");
  await editor.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await eventually(() => assert.ok(ran(editor.sandbox).includes("interpreter")));
  await editor.statusSays(/ready(?!.*Restricted)/);
  assert.deepEqual(ran(editor.sandbox), ["interpreter"]);
});
