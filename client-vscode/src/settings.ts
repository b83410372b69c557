import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import manifest from "../package.json";
import { projectPython } from "./python";

export const SERVER_PATH = "cognate.serverPath";

type Settings = Record<string, unknown>;

/** The `cognate` program that the user prefers to ours. A workspace cannot set it. */
export function existingServer(): string | undefined {
  const value = vscode.workspace.getConfiguration().inspect<string>(SERVER_PATH)?.globalValue;
  return value && withHome(value);
}

/** Only what the user has set, so that the project's own files apply beneath it. */
export async function serverSettings(): Promise<Settings> {
  const settings: Settings = {};
  for (const name of Object.keys(manifest.contributes.configuration.properties)) {
    const value = chosenValue(name);
    if (name !== SERVER_PATH && value !== undefined) {
      place(settings, name.split(".").slice(1), value);
    }
  }
  const chosen = settings.python;
  const python = typeof chosen === "string" && chosen ? located(chosen) : await projectPython();
  return python ? { ...settings, python } : settings;
}

function chosenValue(name: string): unknown {
  const values = vscode.workspace.getConfiguration().inspect(name);
  const restricted = manifest.capabilities.untrustedWorkspaces.restrictedConfigurations;
  return vscode.workspace.isTrusted || !restricted.includes(name)
    ? (values?.workspaceValue ?? values?.globalValue)
    : values?.globalValue;
}

/** A path may start from the workspace, which is not the server's current folder. */
function located(program: string): string {
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const given = withHome(program).replace("${workspaceFolder}", () => root);
  return /[/\\]/.test(given) ? path.resolve(root, given) : given;
}

function withHome(given: string): string {
  return given.trim().replace(/^~(?=[/\\])/, homedir);
}

function place(settings: Settings, [key = "", ...rest]: string[], value: unknown): void {
  if (rest.length === 0) settings[key] = value;
  else place((settings[key] ??= {}) as Settings, rest, value);
}
