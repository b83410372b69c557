// Every command and view, with nothing but the .vsix: the extension installs its own server.
// COGNATE_SERVER names an existing one instead, which is quicker while developing.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { inCodeServer } from "./support/code-server.mjs";
import { addNotebook, JAVA, QUEUES } from "./support/examples.mjs";
import { eventually, INSTALLING, write } from "./support/sandbox.mjs";

const SERVER = { "cognate.serverPath": process.env.COGNATE_SERVER };

const test = inCodeServer({
  file: JAVA.file,
  settings: SERVER,
  prepare({ home, workspace }) {
    addNotebook(workspace);
    write(path.join(workspace, "bank/teller.py"), "balking_customers = 0\n");
    write(path.join(home, "queues.md"), QUEUES);
  },
  async beforeEach(editor) {
    await editor.statusSays(/ready/, INSTALLING);
    await editor.closeEditors();
    await editor.hideSideBar();
  },
});

test("a hover gives related classes and a concept", async (editor) => {
  await editor.open(JAVA.file);
  const text = await editor.hover("ArrayList", JAVA.arrayList, /LinkedList[^]*Dynamic array/);
  assert.match(text, /Vector/);
  await editor.screenshotHover("hover");
});

test("a hover explains a symbol from the chapter beside it, and links to it", async (editor) => {
  await editor.open("epidemic/sir.jl");
  await editor.hover("γ", "β, γ = p", /γ: recovery rate/);
  await editor.screenshotHover("symbol");
  await editor.popup.getByText("Description").click();
  await editor.isShowing("README.md");
});

test("a class in a hover is a link to its definition", async (editor) => {
  await editor.open("shop/shop/orders.py");
  await editor.hover("PercentageDiscount", "sale = PercentageDiscount", /BulkDiscount/);
  await editor.popup.getByText("BulkDiscount", { exact: true }).click();
  await editor.isShowing("discounts.py");
  await editor.cursorIsOn("class BulkDiscount");
});

test("a class's name in a docstring leads to its definition", async (editor) => {
  await editor.open("shop/shop/discounts.py");
  await editor.hover("PercentageDiscount", "PercentageDiscount is the", /FixedDiscount/);
  await editor.click("PercentageDiscount", "PercentageDiscount is the");
  await editor.run("Go to Definition");
  await editor.cursorIsOn("class PercentageDiscount");
});

test("a hover's link opens a comparison", async (editor) => {
  await editor.open(JAVA.file);
  await editor.hover("ArrayList", JAVA.arrayList, /LinkedList/);
  await editor.popup.locator('a[data-href*=".compare"][data-href*="LinkedList"]').click();
  const page = await editor.webview("h1", "ArrayList and LinkedList");
  assert.match(await page.locator("body").innerText(), /addFirst/);
  await editor.screenshot("compare");
});

test("Not this hides a suggestion, through a restart, until it is restored", async (editor) => {
  const hide = async () => {
    await editor.hover("ArrayList", JAVA.arrayList, /^Vector/m);
    await editor.popup.locator('a[data-href*=".hide"][data-href*="Vector"]').click();
    await editor.toast("no longer suggested").waitFor();
  };
  await editor.open(JAVA.file);
  await hide();
  await editor.answer("no longer suggested", "Undo");
  await editor.toast("Restored").waitFor();
  await hide();
  await editor.restart();
  assert.doesNotMatch(await editor.hover("ArrayList", JAVA.arrayList, /LinkedList/), /^Vector/m);

  await editor.run("Cognate: Restore Hidden Suggestions");
  await editor.choose("Restore Hidden Suggestions", "java.util.Vector");
  await editor.hover("ArrayList", JAVA.arrayList, /^Vector/m);
});

test("a lens lists related classes", async (editor) => {
  await editor.open("shop/shop/discounts.py");
  await editor.lens(/Related:.*BulkDiscount/).click();
  await editor.choose("Related to shop.discounts", "BulkDiscount");
  await editor.cursorIsOn("class BulkDiscount");
});

test("a lens opens a concept's page, whose links lead to code and concepts", async (editor) => {
  await editor.open(JAVA.file);
  await editor.lens(/distance/).click();
  const page = await editor.webview("h1", /distance/);
  await editor.screenshot("concept");
  await page.getByText("levenshteinDistance").click();
  await editor.cursorIsOn("static int levenshteinDistance");

  const related = page.locator("h2:has-text('Related concepts') + ul a").first();
  const name = await related.innerText();
  await related.click();
  await editor.webview("h1", name);
});

test("Find Coordinate Classes takes the class at the cursor, or a typed mention", async (editor) => {
  await editor.open(JAVA.file);
  await editor.click("TreeMap", "final TreeMap");
  await editor.run("Cognate: Find Coordinate Classes");
  await editor.picker("Related to java.util.TreeMap");
  await editor.row("HashMap").waitFor();
  await editor.input.fill("zzzqqq");
  await editor.row("No class is called").waitFor();
  await editor.input.fill("percentage discounts");
  await editor.choose("Related to shop.discounts.PercentageDiscount", "FixedDiscount");
  await editor.cursorIsOn("class FixedDiscount");
});

test("Find Concept goes from an idea to the code", async (editor) => {
  await editor.run("Cognate: Find Concept");
  await editor.picker("Find Concept");
  await editor.input.fill("edits that turn one string into another");
  await editor.choose("Find Concept", "levenshteinDistance");
  await editor.cursorIsOn("static int levenshteinDistance");
});

test("the context menu finds similar files, across languages", async (editor) => {
  await editor.open("epidemic/sir.py");
  await editor.click("gamma", "gamma = 0.1", { button: "right" });
  await editor.menu("Cognate", "Find Similar Files");
  await editor.picker("Similar to sir.py");
  assert.match(await editor.rows.first().innerText(), /sir\.jl.*shares/s);
  await editor.screenshot("similar");
  await editor.choose("Similar to sir.py", "sir.jl");
  await editor.isShowing("sir.jl");
});

test("a notebook's cells share their names and their Markdown", async (editor) => {
  await editor.open("pendulum/swing.ipynb");
  await editor.hover("swings", "print(swings", /Related to OrderedDict/);
  await editor.hover("zeta", "print(swings, 2 * zeta)", /ζ: damping ratio/);
  await editor.screenshotHover("notebook");
  await editor.popup.locator('a[data-href*=".open"]').first().click();
  await editor.page.locator(".markdown-cell-row.focused").waitFor({ state: "attached" });
});

test("typing in a notebook's cell keeps its hovers", async (editor) => {
  await editor.open("pendulum/swing.ipynb");
  await editor.click("0.05", "zeta = 0.05");
  await editor.page.keyboard.press("End");
  await editor.page.keyboard.type("  # fraction of critical damping");
  await editor.hover("zeta", "print(swings, 2 * zeta)", /fraction of critical damping/);
  await editor.hover("swings", "print(swings", /Related to OrderedDict/);
  await editor.run("File: Revert File");
});

test("settings apply at once", async (editor) => {
  await editor.open(JAVA.file);
  editor.configure({ ...SERVER, "cognate.hover.related": false });
  await editor.hover("ArrayList", JAVA.arrayList, /^Dynamic array/);
  editor.configure(SERVER);
  await editor.hover("ArrayList", JAVA.arrayList, /^Related to/);
});

test("the project's settings apply where the editor has none", async (editor) => {
  const file = write(path.join(editor.sandbox.workspace, "cognate.toml"), "hover.related = false");
  await editor.open(JAVA.file);
  await editor.hover("ArrayList", JAVA.arrayList, /^Dynamic array/);
  fs.rmSync(file);
  await editor.hover("ArrayList", JAVA.arrayList, /^Related to/);
});

test("a book is added, updated and removed", async (editor) => {
  const manage = async (action) => {
    await editor.run("Cognate: Manage Books");
    await editor.choose("Books", "Queueing theory");
    await editor.choose("queues", action);
  };
  await editor.open("bank/teller.py");
  await editor.run("Cognate: Add Book");
  await editor.row("Epirecipes").waitFor();
  await editor.screenshotPicker("books");
  const book = path.join(editor.sandbox.home, "queues.md");
  await editor.input.fill(book);
  await editor.choose("Add Book", `Add ${book}`);
  await editor.toast("Added Queueing theory").waitFor();
  await editor.hover("balking", "balking_customers", /decides not to join/);

  write(book, QUEUES.replace("decides not to join it", "walks away"));
  await manage("Update");
  await editor.toast("Updated Queueing theory").waitFor();
  await editor.hover("balking", "balking_customers", /walks away/);
  await manage("Remove");
  await editor.toast("Removed Queueing theory").waitFor();
});

test("a book is added from the explorer, or from a file dialog", async (editor) => {
  await editor.open("shop/GLOSSARY.md");
  await editor.run("File: Reveal Active File in Explorer View");
  await editor.page.getByRole("treeitem", { name: "GLOSSARY.md" }).click({ button: "right" });
  await editor.menu("Add to Cognate's Books");
  await editor.toast("Added Glossary").waitFor();

  await editor.run("Cognate: Add Book");
  await editor.choose("Add Book", "A file on this machine");
  await editor.row("shop").or(editor.row("GLOSSARY")).first().waitFor();
  await editor.input.fill(`${editor.sandbox.home}/`);
  await editor.row("queues.md").click();
  await editor.toast("Added Queueing theory").waitFor();
});

test("a project's books are added once the user agrees", async (editor) => {
  const { workspace } = editor.sandbox;
  write(path.join(workspace, "bank/notes.md"), QUEUES.replace("Queueing theory", "Bank notes"));
  write(path.join(workspace, "cognate.toml"), 'books = ["bank/notes.md"]');
  await editor.answer("This project lists books", "Add");
  await editor.toast("Added Bank notes").waitFor();
});

test("a slow command can be cancelled", async (editor, context) => {
  const silent = http.createServer();
  context.after(() => silent.close().closeAllConnections());
  await once(silent.listen(0, "127.0.0.1"), "listening");
  const asked = once(silent, "request");
  const book = `http://127.0.0.1:${silent.address().port}/book.git`;
  await editor.run("Cognate: Add Book");
  await editor.picker("Add Book");
  await editor.input.fill(book);
  await editor.input.press("Enter");
  await asked;
  const fetching = editor.page.locator(".statusbar-item", { hasText: "Fetching" });
  await fetching.waitFor();
  await editor.answer("Cognate is working", "Cancel");
  await fetching.waitFor({ state: "hidden", timeout: 45_000 }); // Git gives up after a minute.
  assert.equal(await editor.page.locator(".notification-toast .codicon-error").count(), 0);
});

test("the class map opens a class", async (editor) => {
  await editor.run("Cognate: Show Class Map");
  const map = await editor.webview("#counts");
  await map.locator("#search").fill("Bulk");
  await map.locator("#results .row").first().click();
  await map.locator("#details h2", { hasText: "BulkDiscount" }).waitFor();
  await editor.screenshot("map");
  await map.locator("#details a").first().click();
  await editor.cursorIsOn("class BulkDiscount");
});

test("the knowledge graph installs its tools, and opens a passage", async (editor) => {
  await editor.open("epidemic/sir.py");
  await editor.click("beta", "R0 = beta");
  await editor.run("Cognate: Show Knowledge Graph");
  const graph = await editor.webview("#details h2", "beta", INSTALLING);
  await editor.screenshot("graph");
  await graph.locator("#details a", { hasText: "README.md" }).first().click();
  await editor.isShowing("README.md");
  if (!process.env.COGNATE_SERVER) assert.match(editor.log(), /Starting \S+-graph-/);
});

test("the status item's menu leads to the log and the settings", async (editor) => {
  await editor.statusSays(/\d+ classes/);
  await editor.status.click();
  await editor.choose("Cognate: ready", "Show Log");
  await editor.page
    .locator(".panel .view-line", { hasText: /\[(info|error)]/ })
    .first()
    .waitFor();
  await editor.run("View: Toggle Panel Visibility");
  await editor.run("Cognate: Open Settings");
  await editor.page.getByText("Show related classes in hovers.").waitFor();
});

test("the health page says what is indexed", async (editor) => {
  await editor.status.click();
  await editor.choose("Cognate: ready", "Check Health");
  await editor.webview("li", /Workspace:.*\d+ classes/);
});

test("the walkthrough shows its pictures", async (editor) => {
  await editor.run("Welcome: Open Walkthrough");
  await editor.row("Get started with Cognate").click();
  const picture = editor.page.locator(".getting-started-media img");
  await eventually(async () => assert.ok(await picture.evaluate((image) => image.naturalWidth)));
  await editor.screenshot("walkthrough");
});
