import * as vscode from "vscode";
import { messageOf } from "../log";
import type { Call, Choices, Reply } from "../protocol";

type Run = (call: Call, token: vscode.CancellationToken) => Promise<Reply>;
type Item = vscode.QuickPickItem & { call?: Call };

const TYPING_PAUSE_MS = 200;

/** A quick pick of the choices, which asks the server again as the user types. */
export function pick(first: Choices, run: Run): Promise<Call | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  let pending: vscode.CancellationTokenSource | undefined;
  let acceptedEarly: string | undefined;

  function show({ title, choices, hint }: Choices): void {
    picker.title = title;
    picker.busy = false;
    const items = choices.map(({ label, description, detail, call }) => ({
      label: withoutIcons(label),
      description: withoutIcons(description),
      detail: withoutIcons(detail),
      alwaysShow: first.search !== "",
      call,
    }));
    const nothing = picker.value ? [{ label: withoutIcons(hint), alwaysShow: true }] : [];
    picker.items = items.length > 0 ? items : nothing;
  }

  async function search(query: string, token: vscode.CancellationToken): Promise<Choices> {
    if (!query.trim()) return first;
    try {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      const reply = await run({ command: first.search, argument: { query } }, token);
      if (reply.type === "choices") return reply;
      return { ...first, choices: [], hint: "text" in reply ? reply.text : "" };
    } catch (error) {
      return { ...first, choices: [], hint: messageOf(error) };
    }
  }

  return new Promise((resolve) => {
    function accept(item: Item | undefined): void {
      if (!item?.call) return;
      resolve(item.call);
      picker.hide();
    }

    picker.onDidChangeValue(async (query) => {
      if (!first.search) return;
      pending?.cancel();
      const { token } = (pending = new vscode.CancellationTokenSource());
      picker.busy = true;
      const answer = await search(query, token);
      if (token.isCancellationRequested) return;
      show(answer);
      if (acceptedEarly === query) accept(picker.items[0]);
    });
    picker.onDidAccept(() => {
      // While a search runs, the rows on screen answer older text.
      if (picker.busy) acceptedEarly = picker.value;
      else accept(picker.selectedItems[0]);
    });
    picker.onDidHide(() => {
      pending?.cancel();
      picker.dispose();
      resolve(undefined);
    });
    // The server's order is the ranking. sortByLabel is missing from the published types.
    Object.assign(picker, { placeholder: first.hint, sortByLabel: false });
    show(first);
    picker.show();
  });
}

function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}
