import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("Cognate", { log: true });

/** Shows a problem with its remedies and a way to the log. */
export function reportError(message: string, remedies: Record<string, () => unknown> = {}): void {
  log.error(message);
  const actions: Record<string, () => unknown> = {
    ...remedies,
    "Show Log": () => {
      log.show();
    },
  };
  void vscode.window
    .showErrorMessage(`Cognate: ${withoutLinks(message)}`, ...Object.keys(actions))
    .then((title) => title && actions[title]?.());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Notifications turn `[text](command:…)` into a link, and have no way to escape it. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}
