// A fresh home for one editor: no setting, book or cache of the person who runs the tests.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const EDITORS = path.join(process.env.COGNATE_EDITORS, "bin");
/** The checkout's own server. */
export const COGNATE = path.join(path.dirname(process.env.COGNATE_PYTHON), "cognate");
/** Nothing is timed here: this only has to outlast a slow, busy machine. */
export const PATIENCE = Number(process.env.COGNATE_PATIENCE ?? 180) * 1000;
export const INSTALLING = 4 * PATIENCE;

export function createSandbox() {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cognate-")));
  const workspace = path.join(home, "examples");
  fs.cpSync(path.join(ROOT, "examples"), workspace, { recursive: true });
  const downloads = process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache");
  const env = {
    PIP_CACHE_DIR: path.join(downloads, "pip"),
    UV_CACHE_DIR: path.join(downloads, "uv"),
    HF_HOME: path.join(downloads, "huggingface"),
    ...process.env,
    XDG_CONFIG_HOME: path.join(home, "config"),
    XDG_DATA_HOME: path.join(home, "share"),
    XDG_STATE_HOME: path.join(home, "state"),
    XDG_CACHE_HOME: path.join(home, "cache"),
    COGNATE_DATA_DIR: path.join(home, "share", "cognate"),
    COGNATE_CACHE_DIR: path.join(home, "cache", "cognate"),
  };
  delete env.PYTHONDONTWRITEBYTECODE;
  const remove = () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  return { home, workspace, env, remove };
}

export function write(file, content, options) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content), options);
  return file;
}

/** Repeats `attempt` until it stops throwing. */
export async function eventually(attempt, patience = PATIENCE) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(500);
    }
  }
}
