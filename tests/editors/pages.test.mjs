// The class map and the knowledge graph as the command line writes them, in a real browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./support/browser.mjs";
import { COGNATE, createSandbox, eventually, ROOT, write } from "./support/sandbox.mjs";

const MARKUP = "<img src=x onerror=alert(1)></script>";
const LARGE = `
import sys
from pathlib import Path
from cognate.analysis.network import Edge, Network, Node
from cognate.pages.exports import writer_for
nodes = [Node(str(i), f"Class{i}", "class", f"Group {i // 50}", i % 7) for i in range(5000)]
edges = [Edge(str(i), str(i // 50 * 50 + i * step % 47)) for i in range(5000) for step in (3, 5)]
writer_for(Path(sys.argv[1]))(Network("Large", tuple(nodes), tuple(edges), regions=True))
`;
const sandbox = createSandbox();
const pageFile = (name) => path.join(sandbox.home, `${name}.html`);
let browser;

before(async () => {
  const options = { cwd: sandbox.workspace, env: sandbox.env };
  write(path.join(sandbox.workspace, "notes/decay.py"), "λ = 0.1\n");
  write(
    path.join(sandbox.workspace, "notes/decay.md"),
    `Here $\\lambda$ is the decay rate, as \`${MARKUP}\` shows.`,
  );
  for (const name of ["map", "graph"]) execFileSync(COGNATE, [name, "-o", pageFile(name)], options);
  execFileSync(process.env.COGNATE_PYTHON, ["-c", LARGE, pageFile("large")], options);
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  sandbox.remove();
});

/** Opens a page, and fails the test if it logs an error or asks for anything but itself. */
async function open(t, name, { colorScheme = "light", inEditor = false } = {}) {
  const page = await browser.newPage({ colorScheme, viewport: { width: 1200, height: 720 } });
  const url = pathToFileURL(pageFile(name)).href;
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url() !== url && problems.push(request.url()));
  if (inEditor) {
    await page.addInitScript(() => {
      window.posted = [];
      window.acquireVsCodeApi = () => ({ postMessage: (message) => window.posted.push(message) });
    });
  }
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  await painted(page);
  return page;
}

const painted = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

async function find(page, query) {
  await page.fill("#search", query);
  await page.press("#search", "Enter");
  await painted(page);
}

const brightness = (page) =>
  page.evaluate(() => [theme.paper, theme.ink].map((colour) => Number(colour.match(/\d+/)[0])));

for (const [name, query] of [
  ["map", "Discount"],
  ["graph", "recovery rate"],
]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`the ${name} is drawn and searched in a ${colorScheme} theme`, async (t) => {
      const page = await open(t, name, { colorScheme });
      const [paper, ink] = await brightness(page);
      assert.ok((colorScheme === "dark" ? ink - paper : paper - ink) > 150);
      const inked = await page.evaluate(
        () => pen.getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean).length,
      );
      assert.ok(inked > 5000);
      await page.screenshot({
        path: path.join(ROOT, `build/screenshots/page-${name}-${colorScheme}.png`),
      });
      await find(page, query);
      assert.match(await page.textContent("#details h2"), new RegExp(query, "i"));
      assert.match(await page.getAttribute("#details a", "href"), /^file:\/\/\/.*\/examples\//);
    });
  }
}

test("in an editor, a click opens the definition and a quotation opens its passage", async (t) => {
  const page = await open(t, "graph", { inEditor: true });
  await find(page, "sir_ode");
  const [x, y] = await page.evaluate(() => [screenX(state.selected), screenY(state.selected)]);
  await page.keyboard.press("Escape");
  await page.mouse.click(x, y);
  await page.click("#details .evidence a");
  const posted = await page.evaluate(() => window.posted);
  assert.deepEqual(
    posted.map(({ type }) => type),
    ["open", "open"],
  );
  assert.deepEqual(
    posted.map(({ location }) => path.extname(location.path)),
    [".jl", ".md"],
  );
});

test("an editor's theme overrides the system's, and is followed live", async (t) => {
  const page = await open(t, "graph", { colorScheme: "light" });
  await page.evaluate(() => {
    document.body.className = "vscode-dark";
    document.documentElement.style.setProperty("--vscode-editor-background", "rgb(7, 7, 7)");
  });
  assert.deepEqual(await brightness(page), [7, 225]);
});

test("markup in a book stays text", async (t) => {
  const page = await open(t, "graph");
  await find(page, "decay rate");
  assert.ok((await page.textContent("#details")).includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);
});

test("a map of 5,000 classes is moved, searched and filtered", async (t) => {
  const page = await open(t, "large");
  assert.match(await page.textContent("#counts"), /^5,000 nodes/);
  const start = await page.evaluate(() => ({ ...view }));
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(500, 300, { steps: 10 });
  await page.mouse.up();
  assert.ok(await page.evaluate((x) => view.x < x, start.x));
  await page.mouse.wheel(0, -400);
  await eventually(async () => assert.ok(await page.evaluate((s) => view.scale > s, start.scale)));
  await find(page, "Class4321");
  assert.equal(await page.textContent("#details h2"), "Class4321");
  await page.click("#legend .row");
  assert.equal(await page.evaluate(() => state.lit.size), 50);
});
