// A fresh code-server with only our .vsix installed, on a copy of examples/.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser } from "./browser.mjs";
import { createSandbox, EDITORS, eventually, PATIENCE, write } from "./sandbox.mjs";
import { Workbench } from "./workbench.mjs";

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.hover.above": false,
  "editor.unicodeHighlight.ambiguousCharacters": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.lightbulb.enabled": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "window.menuStyle": "custom",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.editor.restoreViewState": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

/**
 * Returns a `test` whose functions get the one Workbench that the file's tests share.
 * `prepare(sandbox)` runs first, and may add files and change `sandbox.env`.
 */
export function inCodeServer({ file, settings = {}, prepare, beforeEach, restricted = false }) {
  let sandbox, server, browser, workbench;

  before(async () => {
    sandbox = createSandbox();
    const { home, env } = sandbox;
    env.PATH = [EDITORS, env.PATH].join(path.delimiter);
    env.EXTENSIONS_GALLERY = "{}";
    env.VSCODE_CLI = "1"; // Or VS Code replaces PATH with a login shell's.
    write(path.join(home, "data/User/settings.json"), QUIET);
    const program = path.join(EDITORS, "code-server");
    const common = [
      ...["--config", write(path.join(home, "config.yaml"), "auth: none\n")],
      ...["--user-data-dir", path.join(home, "data")],
      ...["--extensions-dir", path.join(home, "extensions")],
    ];
    execFileSync(program, [...common, "--install-extension", process.env.COGNATE_VSIX], { env });
    await prepare?.(sandbox);

    const flags = ["telemetry", "update-check", "getting-started-override", "proxy"];
    if (!restricted) flags.push("workspace-trust");
    const serve = ["--bind-addr", "127.0.0.1:0", ...flags.map((flag) => `--disable-${flag}`)];
    server = spawn(program, [...common, ...serve], { env, detached: true });
    process.once("SIGINT", () => process.kill(-server.pid, "SIGKILL"));
    let output = "";
    for (const stream of [server.stdout, server.stderr]) stream.on("data", (d) => (output += d));
    const host = await eventually(() => {
      const listening = /listening on http:\/\/(127[\d.:]+)/.exec(output);
      if (!listening) throw new Error(`code-server did not start:\n${output}`);
      return listening[1];
    });

    browser = await launchBrowser();
    const context = await browser.newContext({ viewport: { width: 1200, height: 720 } });
    context.setDefaultTimeout(PATIENCE);
    await context.route(
      (url) => url.host !== host && !url.host.endsWith(".vscode-resource.vscode-cdn.net"),
      (route) => route.abort(),
    );
    workbench = new Workbench(await context.newPage(), sandbox);
    workbench.configure(settings);
    const opened = [["openFile", `vscode-remote://${host}${path.join(sandbox.workspace, file)}`]];
    const query = new URLSearchParams({
      folder: sandbox.workspace,
      payload: JSON.stringify(opened),
    });
    await workbench.page.goto(`http://${host}/?${query}`);
    await workbench.status.waitFor();
  });

  after(async () => {
    await browser?.close();
    if (server?.exitCode === null) {
      process.kill(-server.pid, "SIGKILL");
      await once(server, "exit");
    }
    sandbox?.remove();
  });

  return (name, body) =>
    test(name, async (context) => {
      try {
        await beforeEach?.(workbench);
        await body(workbench, context);
      } catch (error) {
        await workbench.saveFailure(name);
        console.log(workbench.log().slice(-2000));
        throw error;
      }
    });
}
