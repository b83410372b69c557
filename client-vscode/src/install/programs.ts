import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export interface Program {
  command: string;
  args: string[];
}

export interface RunOptions {
  /** Never the workspace: Windows, uv and pyenv all look in the current folder. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  onLine: (line: string) => void;
}

/** Runs a program to its end. A failure's message is the end of what it printed. */
export function run(program: Program, args: string[], options: RunOptions): Promise<void> {
  const { onLine, ...spawnOptions } = options;
  return new Promise((resolve, reject) => {
    const child = spawn(program.command, [...program.args, ...args], {
      ...spawnOptions,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lines.push(line);
        onLine(line);
      });
    }
    child.on("error", reject);
    child.on("close", (code) => {
      if (code === 0) resolve();
      else reject(new Error(lines.slice(-20).join("\n") || `${program.command} failed`));
    });
  });
}
