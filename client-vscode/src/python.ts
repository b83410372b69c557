// The project's interpreter, as chosen in the Python extension. It is not the server's own.
import * as vscode from "vscode";
import { log, messageOf } from "./log";

/** The part of the Python extension's API that we use. */
interface PythonApi {
  environments: {
    getActiveEnvironmentPath(resource?: vscode.Uri): { path: string };
    resolveEnvironment(path: string): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
    onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
  };
}

/** Nothing until that extension is active: our first hover does not wait for it. */
export async function projectPython(): Promise<string | undefined> {
  const extension = pythonExtension();
  if (!extension?.isActive) return undefined;
  try {
    const { environments } = extension.exports;
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
    const chosen = environments.getActiveEnvironmentPath(folder).path;
    return (await environments.resolveEnvironment(chosen))?.executable.uri?.fsPath;
  } catch (error) {
    log.warn(`The Python extension named no interpreter: ${messageOf(error)}`);
    return undefined;
  }
}

/** Calls back when the Python extension first has an answer, and whenever that changes. */
export function watchProjectPython(changed: () => void): vscode.Disposable {
  let choices: vscode.Disposable | undefined;
  const follow = async () => {
    const extension = pythonExtension();
    const inUse = vscode.workspace.textDocuments.some(({ languageId }) => languageId === "python");
    if (choices || !extension || !inUse) return;
    choices = vscode.Disposable.from();
    try {
      choices = (await extension.activate()).environments.onDidChangeActiveEnvironmentPath(changed);
      changed();
    } catch (error) {
      log.warn(`The Python extension did not start: ${messageOf(error)}`);
    }
  };
  void follow();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(follow),
    vscode.workspace.onDidGrantWorkspaceTrust(follow),
    vscode.extensions.onDidChange(follow),
    { dispose: () => void choices?.dispose() },
  );
}

function pythonExtension(): vscode.Extension<PythonApi> | undefined {
  return vscode.workspace.isTrusted
    ? vscode.extensions.getExtension<PythonApi>("ms-python.python")
    : undefined;
}
