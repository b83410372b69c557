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

export class Presenter {
  private addedGraphExtra = false;

  constructor(
    private readonly server: Server,
    private readonly installation: Installation,
  ) {}

  async perform(call: Call): Promise<void> {
    try {
      let next: Call | undefined = call;
      while (next) next = await this.present(await this.server.run(next), next);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) reportError(messageOf(error));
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
      case "needsGraphExtra":
        if (existingServer() || this.addedGraphExtra) throw new Error(reply.text);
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
