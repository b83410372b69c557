import * as vscode from "vscode";
import { provideHoversLast } from "./hover";
import { Installation } from "./install/installation";
import { log } from "./log";
import { Presenter } from "./presenter";
import { SERVER_COMMAND } from "./protocol";
import { watchProjectPython } from "./python";
import { Server } from "./server";
import { SERVER_PATH } from "./settings";
import { StatusItem } from "./status";

/** Palette commands, and the server commands that they run at the cursor. */
const SERVED = {
  findCoordinateClasses: "related",
  findConcept: "findConcept",
  findSimilarFiles: "similarFiles",
  showClassMap: "classMap",
  showKnowledgeGraph: "knowledgeGraph",
  addBook: "chooseBook",
  manageBooks: "books",
  restoreSuggestions: "hidden",
  checkHealth: "doctor",
};

let shutDown: (() => Promise<void>) | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const status = new StatusItem();
  const installation = new Installation(context);
  const server: Server = new Server(installation, status, (call) => presenter.perform(call));
  const presenter = new Presenter(server, installation);

  const commands: Record<string, (file?: unknown) => unknown> = {
    restart: () => server.restart(),
    reinstall: () => server.reinstall(),
    showStatus: () => status.showMenu(),
    showLog: () => {
      log.show();
    },
    openSettings: () =>
      vscode.commands.executeCommand(
        "workbench.action.openSettings",
        `@ext:${context.extension.id}`,
      ),
    addFileAsBook: (file) =>
      file instanceof vscode.Uri &&
      presenter.perform({ command: `${SERVER_COMMAND}addBook`, argument: { query: file.fsPath } }),
  };
  for (const [name, served] of Object.entries(SERVED)) {
    commands[name] = (file) =>
      presenter.perform({ command: SERVER_COMMAND + served, argument: cursor(file) });
  }

  context.subscriptions.push(
    log,
    status,
    provideHoversLast(() => server.running),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`cognate.${name}`, run),
    ),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(SERVER_PATH)) void server.restart();
      else if (event.affectsConfiguration("cognate")) server.settingsChanged();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    watchProjectPython(() => {
      server.settingsChanged();
    }),
  );
  shutDown = () => {
    installation.dispose();
    return server.stop();
  };
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return shutDown?.();
}

/** Where a command applies: the cursor, unless a menu names another file. */
function cursor(file: unknown): object {
  const editor = vscode.window.activeTextEditor;
  const here = editor?.document.uri ?? vscode.window.activeNotebookEditor?.notebook.uri;
  const uri = (file instanceof vscode.Uri ? file : here)?.toString();
  if (!editor || uri !== here?.toString()) return { uri };
  const { line, character } = editor.selection.active;
  return { uri, position: { line, character } };
}
