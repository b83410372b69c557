// The set-up that docs/editors.md gives, in a real Neovim.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { COGNATE, createSandbox, EDITORS, PATIENCE, ROOT, write } from "./support/sandbox.mjs";

const { home, workspace, env, remove } = createSandbox();
after(remove);

const manual = fs.readFileSync(path.join(ROOT, "docs/editors.md"), "utf8");
const setUp = write(path.join(home, "init.lua"), /```lua\n(.*?)```/s.exec(manual)[1]);
write(path.join(workspace, "cognate.toml"), "");

for (const step of ["hover", "actions", "lenses", "commands"]) {
  test(`Neovim: ${step}`, () => {
    const script = path.join(ROOT, "tests/editors/neovim.lua");
    const { status, stderr } = spawnSync(
      path.join(EDITORS, "nvim"),
      ["--headless", "--clean", "-n", "-i", "NONE", "-u", setUp, "-l", script, step],
      {
        cwd: workspace,
        env: { ...env, PATH: [path.dirname(COGNATE), env.PATH].join(path.delimiter), PATIENCE },
        encoding: "utf8",
        timeout: 3 * PATIENCE,
      },
    );
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /error/i);
  });
}
