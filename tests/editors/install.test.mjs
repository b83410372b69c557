// From the .vsix alone to a hover, by way of everything that can go wrong. The tests run in order.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after } from "node:test";
import { inCodeServer } from "./support/code-server.mjs";
import { JAVA } from "./support/examples.mjs";
import { EDITORS, eventually, INSTALLING, write } from "./support/sandbox.mjs";

/** A package index that drops each connection, or else keeps it waiting. */
const index = http.createServer((request) => {
  if (!index.stalls) request.socket.destroy();
});
await once(index.listen(0, "127.0.0.1"), "listening");
after(() => index.close().closeAllConnections());

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

const test = inCodeServer({
  file: JAVA.file,
  prepare({ home, env }) {
    // A machine with neither Python nor uv.
    fs.mkdirSync(path.join(home, "bin"));
    for (const name of ["dirname", "readlink", "uname"]) {
      fs.symlinkSync(which(name), path.join(home, "bin", name));
    }
    env.PATH = [EDITORS, path.join(home, "bin")].join(path.delimiter);
    env.HOME = home;
    env.PIP_RETRIES = "1";
  },
});

/** Puts a Python on the editor's PATH, and points pip to our index or back to its own. */
function providePython({ home }, { online }) {
  const python = path.join(home, "bin", "python3");
  if (!fs.existsSync(python)) fs.symlinkSync(fs.realpathSync(process.env.COGNATE_PYTHON), python);
  const offline = `[global]\nindex-url = http://127.0.0.1:${index.address().port}/\n`;
  write(path.join(home, "config/pip/pip.conf"), online ? "" : offline);
}

function servers({ home }) {
  const root = path.join(home, "data/User/globalStorage/cognate.cognate/servers");
  return fs.readdirSync(root).map((name) => path.join(root, name));
}

test("with no Python, it says what to install", async (editor) => {
  await editor.toast("needs Python 3.11 or later").waitFor();
  await editor.statusSays(/failed/);
});

test("with no network, it says so and leaves nothing behind", async (editor) => {
  providePython(editor.sandbox, { online: false });
  await editor.run("Cognate: Restart Server");
  await editor.toast("could not be downloaded").waitFor();
  assert.deepEqual(servers(editor.sandbox), []);
});

test("the installation can be cancelled", async (editor) => {
  index.stalls = true;
  const asked = once(index, "request");
  await editor.answer("could not be downloaded", "Try Again");
  const [request] = await asked;
  await editor.answer("Installing Cognate's server", "Cancel");
  await editor.statusSays(/not installed/);
  await eventually(() => assert.ok(request.socket.destroyed, "pip has ended"));
  assert.deepEqual(servers(editor.sandbox), []);
});

test("after an interrupted attempt, pip installs the server and hovers work", async (editor) => {
  const asked = once(index, "request");
  await editor.run("Cognate: Restart Server");
  await asked;
  const [interrupted] = servers(editor.sandbox);
  providePython(editor.sandbox, { online: true });
  await editor.reload();

  await editor.statusSays(/ready/, INSTALLING);
  await editor.hover("ArrayList", JAVA.arrayList, /LinkedList/);
  assert.equal(servers(editor.sandbox).length, 1);
  assert.ok(!fs.existsSync(interrupted));
});

test("the installed server takes at most 450 MB", (editor, context) => {
  const usage = execFileSync("du", ["-sk", ...servers(editor.sandbox)], { encoding: "utf8" });
  const megabytes = Math.round((parseInt(usage) * 1024) / 1e6);
  context.diagnostic(`${megabytes} MB`);
  assert.ok(megabytes <= 450, usage);
});

test("a new wheel upgrades the server, and the old one is removed once unused", async (editor) => {
  const [old] = servers(editor.sandbox);
  fs.utimesSync(path.join(old, "complete"), 0, 0);
  const extensions = path.join(editor.sandbox.home, "extensions");
  const ours = fs.readdirSync(extensions).find((name) => name.startsWith("cognate."));
  const bundled = path.join(extensions, ours, "bundled");
  fs.renameSync(path.join(bundled, fs.readdirSync(bundled)[0]), path.join(bundled, "newer"));
  await editor.reload();

  await editor.statusSays(/ready/, INSTALLING);
  await eventually(() => {
    assert.match(
      servers(editor.sandbox)
        .map((folder) => path.basename(folder))
        .join(),
      /^newer-base-\w+$/,
    );
  });
});

test("a damaged server is reinstalled on request", async (editor) => {
  const [damaged] = servers(editor.sandbox);
  fs.rmSync(path.join(damaged, "lib"), { recursive: true });
  await editor.run("Cognate: Restart Server");
  await editor.toast("did not start").getByRole("button", { name: "Reinstall" }).waitFor();
  await editor.run("Cognate: Reinstall Server");
  await editor.statusSays(/ready/, INSTALLING);
  assert.ok(!fs.existsSync(damaged));
});
