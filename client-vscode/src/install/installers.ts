// The two ways to build a Python environment: uv, and a Python with pip.
import { homedir } from "node:os";
import path from "node:path";
import { type Program, type RunOptions, run } from "./programs";

export type Installer = (folder: string, requirement: string) => Promise<void>;

const SUITABLE = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 11))";

/** Those that this machine has, fastest first. pip may reach an index that uv is not set up for. */
export async function* findInstallers(
  projectPython: string | undefined,
  options: RunOptions,
): AsyncGenerator<Installer> {
  const uv = await firstWorking(uvCandidates(), ["--version"], options);
  if (uv) {
    yield async (folder, requirement) => {
      await run(uv, ["venv", "--no-project", "--python", ">=3.11,<3.15", folder], options);
      await run(uv, ["pip", "install", "--python", pythonIn(folder), requirement], options);
    };
  }
  const python = await firstWorking(
    pythonCandidates(projectPython),
    ["-I", "-c", SUITABLE],
    options,
  );
  if (python) {
    yield async (folder, requirement) => {
      await run(python, ["-I", "-m", "venv", folder], options);
      const pip = { command: pythonIn(folder), args: ["-I", "-m", "pip"] };
      await run(pip, ["install", "--no-input", "--no-compile", requirement], options);
    };
  }
}

export function pythonIn(environment: string): string {
  return process.platform === "win32"
    ? path.join(environment, "Scripts", "python.exe")
    : path.join(environment, "bin", "python");
}

function uvCandidates(): Program[] {
  const folders = [path.join(homedir(), ".local", "bin"), ...homebrewFolders()];
  return ["uv", ...folders.map((folder) => path.join(folder, "uv"))].map(plain);
}

function pythonCandidates(projectPython: string | undefined): Program[] {
  // Versioned names come first: the newest Python may lack wheels, and the bare `python3` of a Mac
  // without developer tools opens a dialog.
  const versions = ["3.13", "3.12", "3.11"];
  const usual =
    process.platform === "win32"
      ? [...versions, "3"].map((version) => ({ command: "py", args: [`-${version}`] }))
      : ["", ...homebrewFolders()].flatMap((folder) =>
          [...versions, "3.14"].map((version) => plain(path.join(folder, `python${version}`))),
        );
  return [...usual, ...["python3", "python", projectPython ?? []].flat().map(plain)];
}

/** An editor started from the Dock may not have these on its PATH. */
function homebrewFolders(): string[] {
  return process.platform === "darwin" ? ["/opt/homebrew/bin", "/usr/local/bin"] : [];
}

function plain(command: string): Program {
  return { command, args: [] };
}

async function firstWorking(candidates: Program[], probe: string[], options: RunOptions) {
  for (const candidate of candidates) {
    try {
      await run(candidate, probe, options);
      return candidate;
    } catch {
      options.signal.throwIfAborted();
    }
  }
  return undefined;
}
