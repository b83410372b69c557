// Places in examples/, and the few files that the tests add to their copy of it.
import path from "node:path";
import { write } from "./sandbox.mjs";

export const JAVA = {
  file: "library/src/shelf/Catalogue.java",
  arrayList: "final ArrayList<String> titles",
};

export const QUEUES = `# Queueing theory

In a queue with one server, $\\rho$ is the utilisation of the server.

## Glossary

- **Balking customer**: A customer who sees the length of the queue and decides not to join it.
`;

export function addNotebook(workspace) {
  const cell = (cell_type, source) => ({
    cell_type,
    source,
    metadata: {},
    ...(cell_type === "code" && { outputs: [], execution_count: null }),
  });
  write(path.join(workspace, "pendulum/swing.ipynb"), {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { language_info: { name: "python" } },
    cells: [
      cell("code", "%matplotlib inline\nfrom collections import OrderedDict"),
      cell("markdown", "The bob slows down, where $\\zeta$ is the damping ratio."),
      cell("code", "zeta = 0.05\nswings = OrderedDict()"),
      cell("code", "print(swings, 2 * zeta)"),
    ],
  });
}
