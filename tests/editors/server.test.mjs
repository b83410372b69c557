// An existing server: a wrong path, crashes, and the Python extension's interpreter.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { inCodeServer } from "./support/code-server.mjs";
import { COGNATE, eventually, write } from "./support/sandbox.mjs";

/** Stands in for the Python extension, with a hover and a command that changes the interpreter. */
function addPythonExtension(home, interpreters) {
  const folder = path.join(home, "extensions", "ms-python.python-1.0.0");
  write(path.join(folder, "package.json"), {
    publisher: "ms-python",
    name: "python",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    main: "main.js",
    activationEvents: [],
    contributes: { commands: [{ command: "python.other", title: "Choose Another Interpreter" }] },
  });
  write(
    path.join(folder, "main.js"),
    `const vscode = require("vscode");
    exports.activate = () => {
      const paths = ${JSON.stringify(interpreters)}, changes = new vscode.EventEmitter();
      vscode.commands.registerCommand("python.other", () => changes.fire(paths.shift()));
      vscode.languages.registerHoverProvider("python", {
        provideHover: () => new vscode.Hover("The signature"),
      });
      return { environments: {
        getActiveEnvironmentPath: () => ({ path: paths[0] }),
        resolveEnvironment: async (path) => ({ executable: { uri: vscode.Uri.file(path) } }),
        onDidChangeActiveEnvironmentPath: changes.event,
      } };
    };`,
  );
  const list = path.join(home, "extensions", "extensions.json");
  write(list, [
    ...JSON.parse(fs.readFileSync(list, "utf8")),
    {
      identifier: { id: "ms-python.python" },
      version: "1.0.0",
      location: { $mid: 1, scheme: "file", path: folder },
      relativeLocation: path.basename(folder),
    },
  ]);
}

const test = inCodeServer({
  file: "shop/shop/orders.py",
  settings: { "cognate.serverPath": "/no/such/cognate" },
  prepare({ home }) {
    const environments = ["first", "second"].map((name) => path.join(home, name));
    execFileSync(process.env.COGNATE_PYTHON, ["-m", "venv", "--without-pip", ...environments]);
    addPythonExtension(
      home,
      environments.map((folder) => path.join(folder, "bin", "python")),
    );
    const script = `#!/bin/sh\necho $$ > '${home}/pid'\nexec '${COGNATE}' "$@"\n`;
    write(path.join(home, "cognate"), script, { mode: 0o755 });
  },
});

test("a wrong server path gets one message, and the right one starts at once", async (editor) => {
  await editor.statusSays(/failed.*\/no\/such\/cognate/);
  await editor.toast("did not start").waitFor();
  assert.equal(await editor.page.locator(".notification-toast .codicon-error").count(), 1);
  editor.configure({ "cognate.serverPath": path.join(editor.sandbox.home, "cognate") });
  await editor.statusSays(/ready/);
});

test("the status item follows the Python extension's interpreter", async (editor) => {
  await editor.statusSays(/Python: .*first/);
  await editor.run("Choose Another Interpreter");
  await editor.statusSays(/Python: .*second/);
});

test("the main language server's hover comes first, though ours started last", async (editor) => {
  await editor.restart();
  await editor.hover("PercentageDiscount", "sale = PercentageDiscount", /^The signature\s+Related/);
});

test("a server that dies is restarted, until it has died three times", async (editor) => {
  const pid = () => Number(fs.readFileSync(path.join(editor.sandbox.home, "pid"), "utf8"));
  for (let crashes = 0; crashes < 2; crashes++) {
    const killed = pid();
    process.kill(killed, "SIGKILL");
    await eventually(() => assert.ok(pid() && pid() !== killed));
    await editor.statusSays(/ready/);
  }
  await editor.hover("PercentageDiscount", "sale = PercentageDiscount", /BulkDiscount/);
  process.kill(pid(), "SIGKILL");
  await editor.statusSays(/failed/);
  await editor.answer("keeps stopping", "Try Again");
  await editor.statusSays(/ready/);
});
