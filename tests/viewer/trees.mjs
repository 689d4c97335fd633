import assert from "node:assert/strict";
import { eventually } from "./page.mjs";

/** Without the heading and the margin. */
const codeOf = (store, revision, func) =>
  store
    .run("show", "--tree", revision, "-f", func)
    .split("\n")
    .slice(1)
    .filter(Boolean)
    .map((line) => line.replace(/ +Mix\.hs:\d+.*/, ""));

const showsCode = (viewer, store, revision, func) =>
  eventually(() => viewer.lines("after"), codeOf(store, revision, func));

export default {
  async "a tree is its indented code, or its nodes"(viewer, store) {
    await viewer.go({ f: "Mix.adders.stg" });
    await showsCode(viewer, store, "HEAD", "Mix.adders.stg");
    await viewer.press("o");
    const nodes = store.json("show", "--tree", "HEAD", "-f", "Mix.adders.stg").map((node) => node.text);
    await eventually(() => viewer.lines("after"), nodes);
  },

  async "each step of Core shows the code before and after it"(viewer, store) {
    const log = store
      .json("log", "--reverse", "-f", "Mix.adders")
      .filter((commit) => commit.edits.length > 0);
    const squeezed = (lines) => lines.map((line) => line.trim());
    for (const commit of log.slice(1, 7)) {
      await viewer.go({ f: "Mix.adders", at: commit.id, all: 1 });
      await showsCode(viewer, store, commit.id, "Mix.adders");
      const old = await viewer.attributes(".pair:is(.same, .removed) .ir", "title");
      assert.deepEqual(squeezed(old), squeezed(codeOf(store, commit.parent, "Mix.adders")));
    }
  },

  async "a variable in the code leads to its history"(viewer) {
    await viewer.go({ f: "Mix.adders", at: "HEAD" });
    await viewer.page.locator(".after .name", { hasText: /^a$/ }).last().click();
    await viewer.has(".pair.selected .chosen", "a");
    await viewer.has(".entry", "start");
  },

  async "an inlined call leads to its commit"(viewer, store) {
    const call = store.json("inlining").find((each) => each.commit);
    await viewer.go({ f: call.func, tab: "inlining" });
    await viewer.page
      .locator(".link", { hasText: call.commit.slice(0, 10) })
      .first()
      .click();
    await viewer.isAt(call.commit);
    await viewer.has(".branch.current", call.callee);
  },

  async "the counters are those of stats stg"(viewer, store) {
    const bars = (...words) => store.json("stats", "stg", ...words).map((row) => row.counter + row.count);
    await viewer.go({ f: "Mix.adders.stg", tab: "counters" });
    await viewer.shows(".counter", bars("-f", "adders"));
    await viewer.page.getByRole("button", { name: "All functions" }).click();
    await viewer.shows(".counter", bars());
    assert(!(await viewer.texts("[role=tab]")).includes("Registers"));
  },

  async "the totals lead to the procedure that spills, and its graph"(viewer, store) {
    const { functions, conflict_lifetime } = store.json("stats", "regalloc")[0];
    const { func } = functions[0];
    await viewer.go({ f: func, tab: "registers", whole: 1, plain: 1 });
    await viewer.page.locator(".worst", { hasText: func }).click();
    await viewer.has(".register", conflict_lifetime[0][0]);
  },
};
