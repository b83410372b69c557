// Which program is the server, and installing it in front of the user when there is none.
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";
import { log, messageOf } from "../log";
import { projectPython } from "../python";
import { existingServer } from "../settings";
import { type Edition, Environments, NoInstaller } from "./environments";
import { findInstallers } from "./installers";

const TITLES: Record<Edition, string> = {
  base: "Installing Cognate's server",
  graph: "Installing Cognate's knowledge graph tools",
};
const STEP = /^\s*((?:Collecting|Downloading|Waiting for another) \S+|Installing(?= collected))/;
const OFFLINE = /connect|dns error|timed out|failed to (fetch|download)|certificate|proxy|50[234]/i;

export class Installation {
  private readonly storage: string;
  private readonly environments: Environments;
  private readonly closing = new AbortController();

  constructor(context: vscode.ExtensionContext) {
    this.storage = context.globalStorageUri.fsPath;
    this.environments = new Environments(
      path.join(this.storage, "servers"),
      context.asAbsolutePath("bundled"),
    );
  }

  async executable(onInstalling: () => void): Promise<Executable> {
    const args = ["serve", "--stdio"];
    const options = { cwd: homedir(), env: childEnvironment() };
    const existing = existingServer();
    if (existing) return { command: existing, args, options };

    let python = await this.environments.find("base");
    if (!python) {
      onInstalling();
      python = await this.install("base");
    }
    this.environments.prune(python).catch((error: unknown) => {
      log.warn(`Old environments were not removed: ${messageOf(error)}`);
    });
    return { command: python, args: ["-I", "-m", "cognate", ...args], options };
  }

  /** Throws CancellationError, or an error whose message says what to do. */
  async install(edition: Edition): Promise<string> {
    const location = vscode.ProgressLocation.Notification;
    return vscode.window.withProgress(
      { location, title: TITLES[edition], cancellable: true },
      async (progress, token) => {
        const cancelled = new AbortController();
        token.onCancellationRequested(() => {
          cancelled.abort();
        });
        const options = {
          cwd: this.storage,
          env: childEnvironment(),
          signal: AbortSignal.any([cancelled.signal, this.closing.signal]),
          onLine(line: string) {
            log.info(line);
            const step = STEP.exec(line)?.[1];
            if (step) progress.report({ message: step });
          },
        };
        try {
          const installers = findInstallers(await projectPython(), options);
          return await this.environments.build(edition, installers, options);
        } catch (error) {
          throw options.signal.aborted ? new vscode.CancellationError() : explained(error);
        }
      },
    );
  }

  discard(): Promise<void> {
    return this.environments.discard();
  }

  dispose(): void {
    this.closing.abort();
  }
}

function explained(error: unknown): Error {
  if (error instanceof NoInstaller) {
    const venv = process.platform === "linux" ? " (on Debian and Ubuntu, with python3-venv)" : "";
    return new NoInstaller(
      `The server needs Python 3.11 or later${venv}, or uv. Install one and try again.`,
    );
  }
  const output = messageOf(error);
  return new Error(
    OFFLINE.test(output)
      ? "The server's packages could not be downloaded. Check the network, the proxy " +
          "(http.proxy) or pip's index, and try again."
      : `The server could not be installed: ${output.trim().split("\n").at(-1) ?? ""}`,
  );
}

/** Ours, with the editor's proxy, and without an untrusted workspace's folders on PATH. */
function childEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env };
  const proxy = vscode.workspace.getConfiguration("http").inspect<string>("proxy")?.globalValue;
  if (proxy) env.HTTPS_PROXY ??= proxy;
  if (!vscode.workspace.isTrusted) {
    const key = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
    env[key] = (env[key] ?? "")
      .split(path.delimiter)
      .filter((folder) => !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder)))
      .join(path.delimiter);
  }
  return env;
}
