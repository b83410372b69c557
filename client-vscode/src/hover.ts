// VS Code stacks hovers by how closely each provider's selector fits, and the newest first among
// equals. A selector of "*" fits least, so the main language server's signature stays on top.
import * as vscode from "vscode";
import { HoverRequest, type LanguageClient } from "vscode-languageclient/node";

export function provideHoversLast(running: () => LanguageClient | undefined): vscode.Disposable {
  return vscode.languages.registerHoverProvider("*", {
    async provideHover(document, position, token) {
      const client = running();
      if (!client?.getFeature(HoverRequest.method).getProvider(document)) return undefined;
      const where = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
      const hover = await client
        .sendRequest(HoverRequest.type, where, token)
        .catch((error: unknown) =>
          client.handleFailedRequest(HoverRequest.type, token, error, null),
        );
      return client.protocol2CodeConverter.asHover(hover);
    },
  });
}
