// The viewer as a user drives and reads it.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { WINDOW } from "./browser.mjs";

/** The page draws a moment after a key, and loads some things later still. */
export async function eventually(read, expected) {
  for (let tries = 400; ; tries--) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (tries === 0) throw error;
      await setTimeout(25);
    }
  }
}

export class Viewer {
  problems = [];

  /** Tall, so that the lists of a small function have all their rows. */
  static async open(browser, url) {
    const viewer = new Viewer();
    viewer.url = url;
    viewer.page = await browser.newPage({ viewport: { ...WINDOW.viewport, height: 2000 } });
    viewer.page.on("pageerror", (error) => viewer.problems.push(error.message));
    viewer.page.on(
      "console",
      (message) => message.type() === "error" && viewer.problems.push(message.text()),
    );
    viewer.page.on(
      "request",
      (request) => request.url().startsWith(url) || viewer.problems.push(request.url()),
    );
    return viewer;
  }

  async go(address, drawn = ".side .ir") {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.url}#${new URLSearchParams(address)}`);
    await this.page.waitForSelector(drawn);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async search(text) {
    await this.press("/");
    await this.page.getByRole("textbox", { name: "Search" }).fill(text);
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  attributes(selector, name) {
    return this.page
      .locator(selector)
      .evaluateAll((all, name) => all.map((each) => each.getAttribute(name)), name);
  }

  shows(selector, expected) {
    return eventually(() => this.texts(selector), expected);
  }

  has(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  isAt(commit) {
    return this.shows(".step .id", [commit.slice(0, 10)]);
  }

  /** The lines of the `before` or `after` column, in full. */
  lines(side) {
    return this.attributes(`.side.${side} .ir`, "title");
  }
}
