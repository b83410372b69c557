import * as vscode from "vscode";
import type { ServerStatus } from "./protocol";

type State = ServerStatus["state"] | "installing" | "starting" | "stopped";

const LOOKS: Record<State, string> = {
  installing: "$(sync~spin) Cognate: installing",
  starting: "$(sync~spin) Cognate: starting",
  indexing: "$(sync~spin) Cognate: indexing",
  ready: "$(type-hierarchy) Cognate",
  stopped: "$(circle-slash) Cognate: not installed",
  failed: "$(error) Cognate: failed",
};
const MENU = {
  "$(debug-restart) Restart Server": "cognate.restart",
  "$(output) Show Log": "cognate.showLog",
  "$(pulse) Check Health": "cognate.checkHealth",
  "$(gear) Open Settings": "cognate.openSettings",
  "$(book) Manage Books": "cognate.manageBooks",
  "$(eye) Restore Hidden Suggestions": "cognate.restoreSuggestions",
};

export class StatusItem {
  private readonly item = vscode.window.createStatusBarItem(
    "status",
    vscode.StatusBarAlignment.Right,
  );
  private summary = "";

  constructor() {
    this.item.name = "Cognate";
    this.item.command = "cognate.showStatus";
  }

  show(state: State, facts: string[] = []): void {
    const restricted = vscode.workspace.isTrusted ? [] : ["Restricted Mode"];
    this.summary = [`Cognate: ${state}`, ...facts, ...restricted].join(" · ");
    this.item.text = LOOKS[state];
    this.item.tooltip = this.summary;
    this.item.backgroundColor =
      state === "failed" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    this.item.show();
  }

  showServer({ state, indexed, python }: ServerStatus): void {
    this.show(state, python ? [indexed, `Python: ${python}`] : [indexed]);
  }

  async showMenu(): Promise<void> {
    const items = Object.entries(MENU).map(([label, command]) => ({ label, command }));
    const picked = await vscode.window.showQuickPick(items, { title: this.summary });
    if (picked) await vscode.commands.executeCommand(picked.command);
  }

  dispose(): void {
    this.item.dispose();
  }
}
