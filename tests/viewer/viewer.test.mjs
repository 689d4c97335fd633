// Runs every scenario on both forms of the viewer. One process, so that they share a recording.

import assert from "node:assert/strict";
import { test } from "node:test";
import answers from "./answers.mjs";
import { launch } from "./browser.mjs";
import commands from "./commands.mjs";
import costs from "./costs.mjs";
import finding from "./finding.mjs";
import { Viewer } from "./page.mjs";
import { Recording } from "./recording.mjs";
import reports from "./reports.mjs";
import stepping from "./stepping.mjs";
import trees from "./trees.mjs";
import versus from "./versus.mjs";

const ONLY = {
  file: {
    async "a file holds a second run only when asked"(viewer) {
      await viewer.go({ f: "main.weeks", versus: "first" }, ".hint");
      await viewer.has(".hint", "no run 'first'");
    },
  },
  served: {
    ...versus,
    async "another run is loaded on demand"(viewer) {
      await viewer.go({ f: "main.weeks" });
      const loaded = viewer.page.waitForResponse(/part\/function.*run=first/);
      await viewer.page.getByLabel("Run", { exact: true }).selectOption("first");
      await loaded;
      await viewer.shows("h1", ["main.weeks"]);
      await viewer.search("main.");
      await viewer.shows(".hit:has(.kind:text-is('function')) code:not(.faint)", [
        "main.weeks",
        "main.total",
        "main.main",
      ]);
    },
  },
};

async function inBothForms(t, store, scenariosOf, ofCommands = {}) {
  const browser = await launch();
  t.after(() => browser.close());
  for (const [name, scenario] of Object.entries(ofCommands))
    await t.test(name, () => scenario(store, browser));
  for (const [form, url] of Object.entries(store.urls)) {
    const viewer = await Viewer.open(browser, url);
    for (const [name, scenario] of Object.entries(scenariosOf(form))) {
      await t.test(`${form}: ${name}`, async () => {
        await scenario(viewer, store, form);
        assert.deepEqual(viewer.problems.splice(0), []);
      });
    }
    await viewer.page.close();
  }
}

test("the viewer on Go", async (t) => {
  const store = new Recording();
  t.after(() => store.stop());
  await store.startGo();
  const scenariosOf = (form) => ({
    ...stepping,
    ...answers,
    ...finding,
    ...reports,
    ...costs,
    ...ONLY[form],
  });
  await inBothForms(t, store, scenariosOf, commands);
  store.urls = { "file of two runs": store.both };
  await inBothForms(t, store, () => ({
    async "it opens on the first function that differs"(viewer) {
      await viewer.go({});
      await viewer.shows(".titles strong", ["second", "first"]);
      await viewer.shows("h1", ["main.total"]);
    },
    ...versus,
  }));
});

test("the viewer on GHC", async (t) => {
  const store = new Recording();
  t.after(() => store.stop());
  await store.startGhc();
  await inBothForms(t, store, () => trees);
});
