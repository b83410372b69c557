// Runs a server command and draws its reply. What each command does is the server's business.
import * as vscode from "vscode";
import type { Installation } from "./install/installation";
import { messageOf, reportError, withoutLinks } from "./log";
import type { Call, Reply } from "./protocol";
import type { Server } from "./server";
import { existingServer } from "./settings";
import { jump } from "./views/jump";
import { showPage, showView } from "./views/panels";
import { pick } from "./views/picker";

const SLOW_MS = 1500;

export class Presenter {
  private addedGraphExtra = false;

  constructor(
    private readonly server: Server,
    private readonly installation: Installation,
  ) {}

  async perform(call: Call): Promise<void> {
    // A hover stays open after a click on its link, over the reply. Older editors lack this command.
    vscode.commands.executeCommand("editor.action.hideHover").then(undefined, () => undefined);
    try {
      let next: Call | undefined = call;
      while (next) next = await this.present(await this.run(next), next);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) reportError(messageOf(error));
    }
  }

  /** One that takes a while can be cancelled. The server reports its stages itself. */
  private async run(call: Call): Promise<Reply> {
    const cancellation = new vscode.CancellationTokenSource();
    const reply = this.server.run(call, cancellation.token);
    const slow = setTimeout(() => {
      const location = vscode.ProgressLocation.Notification;
      void vscode.window.withProgress(
        { location, title: "Cognate is working…", cancellable: true },
        (_progress, token) => {
          token.onCancellationRequested(() => {
            cancellation.cancel();
          });
          return Promise.allSettled([reply]);
        },
      );
    }, SLOW_MS);
    try {
      return await reply;
    } catch (error) {
      throw cancellation.token.isCancellationRequested ? new vscode.CancellationError() : error;
    } finally {
      clearTimeout(slow);
    }
  }

  /** Returns what the user chose to do next. */
  private async present(reply: Reply, call: Call): Promise<Call | undefined> {
    switch (reply.type) {
      case "choices":
        return pick(reply, (search, token) => this.server.run(search, token));
      case "message": {
        const buttons = reply.choices.map((choice) => ({ ...choice, title: choice.label }));
        const text = withoutLinks(reply.text);
        return (await vscode.window.showInformationMessage(text, ...buttons))?.call;
      }
      case "browse": {
        const [file] = (await vscode.window.showOpenDialog({ title: reply.title })) ?? [];
        return file && { command: reply.command, argument: { query: file.fsPath } };
      }
      case "failure":
        if (!reply.needsGraphExtra || existingServer() || this.addedGraphExtra) {
          throw new Error(reply.text);
        }
        await this.installation.install("graph");
        this.addedGraphExtra = true;
        await this.server.restart();
        return call;
      case "jump":
        await jump(reply.location);
        return undefined;
      case "page":
        showPage(reply);
        return undefined;
      case "view":
        showView(reply);
        return undefined;
    }
  }
}
