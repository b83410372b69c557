// The server's private environments. Each is built in a new folder, marked when it is complete and
// never changed again, so neither an interruption nor an upgrade can harm one that is in use.
import { existsSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import lockfile from "proper-lockfile";
import { type Installer, pythonIn } from "./installers";
import type { RunOptions } from "./programs";

export type Edition = "base" | "graph";

export class NoInstaller extends Error {}

const MARK = "complete";
const KEEP_UNUSED_MS = 24 * 60 * 60 * 1000;

export class Environments {
  /** `bundled` holds DIGEST/NAME.whl, so a new wheel gets new environments. */
  constructor(
    private readonly root: string,
    private readonly bundled: string,
  ) {}

  /** The Python of a complete environment that has at least this edition. */
  async find(edition: Edition): Promise<string | undefined> {
    const { digest } = await this.wheel();
    const folders = await this.folders();
    for (const wanted of new Set(["graph", edition])) {
      for (const folder of folders) {
        const fits = path.basename(folder).startsWith(`${digest}-${wanted}-`);
        if (fits && existsSync(path.join(folder, MARK)) && existsSync(pythonIn(folder))) {
          await fs.utimes(path.join(folder, MARK), new Date(), new Date());
          return pythonIn(folder);
        }
      }
    }
    return undefined;
  }

  /** Builds the edition, unless another window does so first. */
  async build(
    edition: Edition,
    installers: AsyncIterable<Installer>,
    options: RunOptions,
  ): Promise<string> {
    const release = await this.lock(options);
    try {
      return (await this.find(edition)) ?? (await this.buildWithAny(edition, installers, options));
    } finally {
      await release().catch(() => undefined);
    }
  }

  /** Makes the next start build afresh. */
  async discard(): Promise<void> {
    for (const folder of await this.folders()) {
      await fs.rm(path.join(folder, MARK), { force: true });
    }
  }

  /** Removes all but the one in use, sparing for a day those that another window may be running. */
  async prune(pythonInUse: string): Promise<void> {
    for (const folder of await this.folders()) {
      const used = await fs.stat(path.join(folder, MARK)).catch(() => fs.stat(folder));
      if (pythonIn(folder) !== pythonInUse && Date.now() - used.mtimeMs > KEEP_UNUSED_MS) {
        await remove(folder);
      }
    }
  }

  private async buildWithAny(
    edition: Edition,
    installers: AsyncIterable<Installer>,
    options: RunOptions,
  ): Promise<string> {
    for (const folder of await this.folders()) {
      if (!existsSync(path.join(folder, MARK))) await remove(folder);
    }
    const { digest, url } = await this.wheel();
    let failure: unknown = new NoInstaller();
    for await (const install of installers) {
      const folder = await fs.mkdtemp(path.join(this.root, `${digest}-${edition}-`));
      try {
        await install(folder, `cognate-lsp${edition === "graph" ? "[graph]" : ""} @ ${url}`);
        await fs.writeFile(path.join(folder, MARK), "");
        return pythonIn(folder);
      } catch (error) {
        await remove(folder);
        options.signal.throwIfAborted();
        failure = error;
      }
    }
    throw failure;
  }

  private async lock({ signal, onLine }: RunOptions): Promise<() => Promise<void>> {
    for (;;) {
      try {
        // Losing the lock, as when a laptop sleeps, costs only a second download.
        return await lockfile.lock(this.root, { stale: 20_000, onCompromised: () => undefined });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
        onLine("Waiting for another window");
        await sleep(2000, undefined, { signal });
      }
    }
  }

  private async folders(): Promise<string[]> {
    await fs.mkdir(this.root, { recursive: true });
    const entries = await fs.readdir(this.root, { withFileTypes: true });
    return entries
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => path.join(this.root, name));
  }

  private async wheel(): Promise<{ digest: string; url: string }> {
    const files = await fs.readdir(this.bundled, { recursive: true });
    const wheel = files.find((name) => name.endsWith(".whl"));
    if (!wheel) throw new Error("This copy of the extension carries no server.");
    return { digest: path.dirname(wheel), url: pathToFileURL(path.join(this.bundled, wheel)).href };
  }
}

/** Windows keeps the files of a running program; a later start removes what is left. */
async function remove(folder: string): Promise<void> {
  await fs.rm(path.join(folder, MARK), { force: true });
  await fs.rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}
