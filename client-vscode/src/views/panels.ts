// The server writes each page whole, with its own content security policy.
import * as vscode from "vscode";
import { LINK_COMMANDS, type Page, SERVER_COMMAND, type View } from "../protocol";

const panels = new Map<string, vscode.WebviewPanel>();

/** A concept or a comparison: text and links, with no script. */
export function showPage(page: Page): void {
  show("cognate.page", page, { enableCommandUris: LINK_COMMANDS, enableFindWidget: true });
}

/** The class map or the knowledge graph. */
export function showView(view: View): void {
  show("cognate.view", view, { enableScripts: true, retainContextWhenHidden: true });
}

function show(
  kind: string,
  { title, text }: Page | View,
  options: vscode.WebviewOptions & vscode.WebviewPanelOptions,
): void {
  let panel = panels.get(kind);
  if (!panel) {
    panel = vscode.window.createWebviewPanel(kind, title, vscode.ViewColumn.Beside, {
      ...options,
      localResourceRoots: [],
    });
    panels.set(kind, panel);
    panel.onDidDispose(() => panels.delete(kind));
    // The server checks the shape of the location, as it does for any link.
    panel.webview.onDidReceiveMessage(({ type, location }: Record<string, unknown>) => {
      if (type === "open")
        void vscode.commands.executeCommand(`${SERVER_COMMAND}open`, { location });
    });
  }
  panel.title = title;
  panel.webview.html = text;
  panel.reveal();
}
