// What the server adds to LSP. The other side is server/cognate/lsp/commands/messages.py.
import { NotificationType, ParameterStructures, RequestType } from "vscode-languageclient";

export const SERVER_COMMAND = "cognate.server.";

/** The commands that a link in a hover or page may run. None fetches or deletes anything. */
export const LINK_COMMANDS = ["open", "related", "compare", "concept", "hide"].map(
  (name) => SERVER_COMMAND + name,
);

export interface Location {
  path?: string;
  /** 0-based; the cell of a notebook, the page of a PDF. */
  line?: number;
  /** In code points. */
  column?: number;
  url?: string;
}

export interface Call {
  command: string;
  argument: object;
}

export interface Choice {
  label: string;
  description: string;
  detail: string;
  call: Call;
}

export interface Choices {
  type: "choices";
  title: string;
  choices: Choice[];
  /** The hint in the input box, or why there is nothing to choose. */
  hint: string;
  /** The command that answers typed text, given as `{query}`. Without one, typing filters. */
  search: string;
}

export interface Page {
  type: "page";
  title: string;
  /** HTML. */
  text: string;
}

export interface View {
  type: "view";
  title: string;
  /** HTML. */
  text: string;
}

export type Reply =
  | Choices
  | Page
  | View
  | { type: "jump"; location: Location }
  | { type: "message"; text: string; choices: Choice[] }
  | { type: "browse"; title: string; command: string }
  | { type: "failure"; text: string; needsGraphExtra: boolean };

export interface ServerStatus {
  state: "indexing" | "ready" | "failed";
  /** A sentence that counts what is indexed. */
  indexed: string;
  /** Empty until the packages of some Python code have been looked for. */
  python: string;
}

export const runRequest = new RequestType<Call, Reply, void>(
  "cognate/run",
  ParameterStructures.byPosition,
);
export const statusNotification = new NotificationType<ServerStatus>("cognate/status");
