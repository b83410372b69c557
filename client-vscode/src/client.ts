import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  type Executable,
  LanguageClient,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";
import { log } from "./log";
import { type Call, LINK_COMMANDS } from "./protocol";
import { serverSettings } from "./settings";

const CODE = ["python", "java", "julia"];
const PROSE = ["markdown", "restructuredtext"];

export interface ClientEvents {
  /** A lens, link or code action was clicked. */
  called(call: Call): Promise<void>;
  closed(): void;
}

export function createClient(executable: Executable, events: ClientEvents): LanguageClient {
  return new QuietClient("cognate", "Cognate", executable, {
    documentSelector: [...CODE, ...PROSE].flatMap((language) => [
      ...["file", "untitled", "git"].map((scheme) => ({ scheme, language })),
      { notebook: "*", language },
    ]),
    initializationOptions: { client: "vscode", trusted: vscode.workspace.isTrusted },
    outputChannel: log,
    revealOutputChannelOn: RevealOutputChannelOn.Never,
    markdown: { isTrusted: { enabledCommands: LINK_COMMANDS }, supportThemeIcons: true },
    middleware: {
      executeCommand: (command, [argument = {}]: object[]) => events.called({ command, argument }),
      // See hover.ts.
      provideHover: () => null,
      // They repeat the hover's links, and would put a light bulb on most lines.
      provideCodeActions: () => [],
      workspace: {
        configuration: ({ items }) => Promise.all(items.map(serverSettings)),
      },
    },
    initializationFailedHandler: () => false,
    errorHandler: {
      error: () => ({ action: ErrorAction.Continue, handled: true }),
      closed() {
        events.closed();
        return { action: CloseAction.DoNotRestart, handled: true };
      },
    },
  });
}

/** Logs without pop-ups: a failure gets one message, from Server. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
