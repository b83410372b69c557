// What a person does in VS Code's window.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { eventually, ROOT, write } from "./sandbox.mjs";

const SCREENSHOTS = path.join(ROOT, "build", "screenshots");
const GLANCE = { timeout: 5000 };

export class Workbench {
  constructor(page, sandbox) {
    this.page = page;
    this.sandbox = sandbox;
    this.status = page.locator('[id="cognate.cognate.status"]');
    this.input = page.locator(".quick-input-box input");
    this.rows = page.locator(".quick-input-list .monaco-list-row:visible");
    this.editor = page.locator(".editor-group-container.active");
    this.lines = page.locator(
      ":is(.editor-group-container.active, .notebookOverlay) .view-line:visible",
    );
    this.popup = page.locator(".monaco-hover:visible");
  }

  async statusSays(pattern, patience) {
    await eventually(async () => {
      assert.match(await this.status.getAttribute("aria-label"), pattern);
    }, patience);
  }

  /** Runs a command from the palette. */
  async run(title) {
    await this.#quickOpen(`>${title}`, title);
  }

  async open(file) {
    await this.#quickOpen(file, path.basename(file));
    await this.isShowing(path.basename(file));
    await this.lines.first().waitFor();
  }

  async isShowing(tab) {
    await this.editor.locator(".tab.active", { hasText: tab }).waitFor();
  }

  async reload() {
    const loaded = this.page.waitForEvent("load");
    await this.run("Developer: Reload Window");
    await loaded;
    await this.status.waitFor();
  }

  async closeEditors() {
    await this.run("View: Close All Editor Groups");
    await this.page.locator(".tab").first().waitFor({ state: "detached" });
  }

  async hideSideBar() {
    if (await this.page.locator(".part.sidebar").isVisible()) {
      await this.run("View: Toggle Primary Side Bar Visibility");
    }
  }

  row(text) {
    return this.rows.filter({ hasText: text }).first();
  }

  /** Waits for the quick pick with this title. */
  async picker(title) {
    await this.page.locator(".quick-input-title:visible", { hasText: title }).waitFor();
  }

  async choose(title, text) {
    await this.picker(title);
    await this.row(text).click();
  }

  /** Follows a path through the open context menu, which ignores a click that comes too soon. */
  async menu(...labels) {
    const item = (name) => this.page.getByRole("menuitem", { name }).last();
    for (const label of labels) await item(label).hover();
    await item(labels.at(-1)).click({ delay: 300 });
  }

  async cursorIsOn(text) {
    await eventually(async () => {
      const cursor = await this.editor.locator(".cursor").boundingBox(GLANCE);
      const { y } = await this.#pointAt(text, text);
      assert.ok(cursor.y < y && y < cursor.y + cursor.height, `the cursor is not on ${text}`);
    });
  }

  async restart() {
    const starts = () => this.log().split("Starting ").length;
    const earlier = starts();
    await this.run("Cognate: Restart Server");
    await eventually(() => assert.ok(starts() > earlier));
    await this.statusSays(/ready/);
  }

  log() {
    const logs = path.join(this.sandbox.home, "data", "logs");
    return fs
      .readdirSync(logs, { recursive: true })
      .filter((name) => name.endsWith("Cognate.log"))
      .sort()
      .map((name) => fs.readFileSync(path.join(logs, name), "utf8"))
      .join("");
  }

  toast(text) {
    return this.page.locator(".notification-toast", { hasText: text }).first();
  }

  /** Presses a button of a message, which may have slid away into the notification centre. */
  async answer(text, button) {
    const message = this.page.locator(".notification-list-item:visible", { hasText: text }).first();
    await message.getByRole("button", { name: button, exact: true }).click();
  }

  lens(text) {
    return this.editor.locator(".codelens-decoration a", { hasText: text }).first();
  }

  /** The document inside the page or view that contains `selector`. */
  webview(selector, hasText, patience) {
    return eventually(async () => {
      for (const frame of this.page.frames()) {
        const found = frame.parentFrame() && frame.locator(selector, { hasText }).first();
        if (await found?.isVisible()) return frame;
      }
      throw new Error(`No webview shows ${selector} ${hasText ?? ""}`);
    }, patience);
  }

  /** Clicks on `word`, in the first visible line that contains `line`. */
  async click(word, line, options) {
    const { x, y } = await eventually(() => this.#pointAt(word, line));
    await this.page.mouse.click(x, y, options);
  }

  /** Hovers until the hover matches, as the index may still be filling. */
  hover(word, line, expected) {
    return eventually(async () => {
      await this.page.mouse.move(5, 5);
      await this.page.keyboard.press("Escape");
      const { x, y } = await this.#pointAt(word, line);
      await this.page.mouse.move(x, y, { steps: 3 });
      await this.popup.locator("a").first().waitFor(GLANCE);
      const text = await this.popup.innerText(GLANCE);
      assert.match(text, expected);
      return text;
    });
  }

  /** Settings as the user of a remote machine has them. */
  configure(settings) {
    write(path.join(this.sandbox.home, "data/Machine/settings.json"), settings);
  }

  async screenshotHover(name) {
    const [editor, hover] = await Promise.all([
      this.editor.boundingBox(),
      this.popup.boundingBox(),
    ]);
    const width = Math.max(hover.x + hover.width + 20 - editor.x, 600);
    const height = hover.y + hover.height + 20 - editor.y;
    await this.screenshot(name, { ...editor, width, height });
  }

  async screenshotPicker(name) {
    await this.screenshot(name, await this.page.locator(".quick-input-widget").boundingBox());
  }

  async screenshot(name, clip) {
    const file = path.join(SCREENSHOTS, `${name}.png`);
    if (!clip) await this.page.mouse.move(5, 5);
    await this.page.screenshot({ path: file, animations: "disabled", clip });
  }

  async saveFailure(name) {
    const file = path.join(SCREENSHOTS, `failed-${name.replace(/\W+/g, "-")}.png`);
    await this.page.screenshot({ path: file });
  }

  async #quickOpen(typed, text) {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.locator(".command-center-center").click(GLANCE);
      await this.input.fill(typed, GLANCE);
      await this.row(text).waitFor(GLANCE);
    });
    await this.row(text).click();
  }

  #pointAt(word, line) {
    return this.lines.evaluateAll(
      (rows, [word, line]) => {
        const textOf = (element) => element.textContent.replaceAll("\u00a0", " ");
        const row = rows
          .filter((element) => textOf(element).includes(line))
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)[0];
        if (!row) throw new Error(`No visible line contains ${line}`);
        let offset = textOf(row).indexOf(line) + line.indexOf(word) + Math.floor(word.length / 2);
        const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
        while (offset >= texts.nextNode().length) offset -= texts.currentNode.length;
        const range = document.createRange();
        range.setStart(texts.currentNode, offset);
        range.setEnd(texts.currentNode, offset + 1);
        const { left, top, width, height } = range.getBoundingClientRect();
        return { x: left + width / 3, y: top + height / 2 };
      },
      [word, line],
    );
  }
}
