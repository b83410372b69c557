import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import type { Location } from "../protocol";

/** Opens a place in a file, a notebook's cell, a PDF or a web page. */
export async function jump({ path, line = 0, column = 0, url }: Location): Promise<void> {
  if (!path) {
    if (url && /^https?:\/\//.test(url)) await vscode.env.openExternal(vscode.Uri.parse(url));
    return;
  }
  // A buffer that is no file has its URI for a path.
  const uri = isAbsolute(path) ? vscode.Uri.file(path) : vscode.Uri.parse(path);
  const viewColumn = columnForCode();
  if (/\.ipynb$/i.test(path)) {
    const notebook = await vscode.workspace.openNotebookDocument(uri);
    const index = Math.min(line, notebook.cellCount - 1);
    const cell = new vscode.NotebookRange(index, index + 1);
    const editor = await vscode.window.showNotebookDocument(notebook, {
      viewColumn,
      selections: [cell],
    });
    editor.revealRange(cell, vscode.NotebookEditorRevealType.InCenterIfOutsideViewport);
  } else if (/\.pdf$/i.test(path)) {
    vscode.window.setStatusBarMessage(`Cognate: see page ${String(line + 1)}`, 20_000);
    if (vscode.env.remoteName) await vscode.commands.executeCommand("vscode.open", uri, viewColumn);
    else await vscode.env.openExternal(uri);
  } else {
    const document = await vscode.workspace.openTextDocument(uri);
    const { text, lineNumber } = document.lineAt(Math.min(line, document.lineCount - 1));
    const before = Array.from(text).slice(0, column).join("");
    const position = new vscode.Position(lineNumber, before.length);
    const selection = new vscode.Range(position, position);
    await vscode.window.showTextDocument(document, { viewColumn, selection });
  }
}

/** From a page or a view, code opens beside it and not over it. */
function columnForCode(): vscode.ViewColumn {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  if (!(activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview)) {
    return vscode.ViewColumn.Active;
  }
  return all.find((group) => !group.isActive)?.viewColumn ?? vscode.ViewColumn.Beside;
}
