// The life of this window's one server. Starts and stops run in series.
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  type LanguageClient,
} from "vscode-languageclient/node";
import { createClient } from "./client";
import { NoInstaller } from "./install/environments";
import type { Installation } from "./install/installation";
import { log, messageOf, reportError } from "./log";
import { type Call, type Reply, runRequest, statusNotification } from "./protocol";
import { existingServer, SERVER_PATH } from "./settings";
import type { StatusItem } from "./status";

const CRASH_LIMIT = 3;
const CRASH_WINDOW_MS = 3 * 60 * 1000;

export class Server {
  private client: LanguageClient | undefined;
  private queue = Promise.resolve();
  private crashes: number[] = [];

  constructor(
    private readonly installation: Installation,
    private readonly status: StatusItem,
    private readonly called: (call: Call) => Promise<void>,
  ) {}

  get running(): LanguageClient | undefined {
    return this.client;
  }

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.stopClient();
      await this.start();
    });
  }

  async reinstall(): Promise<void> {
    await this.stop();
    await this.installation.discard();
    await this.restart();
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.stopClient());
  }

  /** Starts the server if need be. Throws CancellationError if it cannot: the user has been told. */
  async run(call: Call, token?: vscode.CancellationToken): Promise<Reply> {
    await this.queue;
    if (!this.client) await this.restart();
    if (!this.client) throw new vscode.CancellationError();
    return this.client.sendRequest(runRequest, call, token);
  }

  settingsChanged(): void {
    void this.enqueue(async () => {
      await this.client?.sendNotification(DidChangeConfigurationNotification.type, {
        settings: null,
      });
    });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => {
      log.warn(messageOf(error));
    });
    return this.queue;
  }

  private async start(): Promise<void> {
    let executable;
    try {
      executable = await this.installation.executable(() => {
        this.status.show("installing");
      });
    } catch (error) {
      this.installationFailed(error);
      return;
    }
    this.status.show("starting");
    log.info(`Starting ${executable.command}`);
    const client = createClient(executable, {
      called: this.called,
      closed: () => {
        if (this.client === client) this.crashed();
      },
    });
    client.onNotification(statusNotification, (status) => {
      this.status.showServer(status);
    });
    try {
      await client.start();
      this.client = client;
    } catch {
      this.serverFailed(`The server did not start (${executable.command}).`);
    }
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // The client kills a server that does not stop when asked, and has logged it.
    await client?.dispose().catch(() => undefined);
  }

  private crashed(): void {
    this.client = undefined;
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_WINDOW_MS), now];
    if (this.crashes.length < CRASH_LIMIT) void this.restart();
    else this.serverFailed("The server keeps stopping.");
  }

  private installationFailed(error: unknown): void {
    if (error instanceof vscode.CancellationError) {
      this.status.show("stopped", ["Restart Server installs it"]);
      return;
    }
    const getPython = () =>
      vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/"));
    this.fail(messageOf(error), error instanceof NoInstaller ? { "Get Python": getPython } : {});
  }

  private serverFailed(message: string): void {
    const openSetting = () =>
      vscode.commands.executeCommand("workbench.action.openSettings", SERVER_PATH);
    if (existingServer()) this.fail(message, { "Open Setting": openSetting });
    else this.fail(message, { Reinstall: () => this.reinstall() });
  }

  private fail(message: string, remedies: Record<string, () => unknown>): void {
    this.status.show("failed", [message]);
    reportError(message, { "Try Again": () => this.restart(), ...remedies });
  }
}
