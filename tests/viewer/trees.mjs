import assert from "node:assert/strict";
import { eventually } from "./page.mjs";

const codeOf = (store, revision, func) => store.run("show", "--tree", revision, "-f", func).split("\n");

/** `show --tree` has a heading too. */
async function showsCode(viewer, store, revision, func) {
  const lines = await viewer.lines("after");
  assert(lines.length > 0);
  assert.deepEqual(lines, codeOf(store, revision, func).filter(Boolean).slice(-lines.length));
}

export default {
  async "a tree is its indented code, or its nodes"(viewer, store) {
    await viewer.go({ f: "Mix.adders.stg" });
    await showsCode(viewer, store, "HEAD", "Mix.adders.stg");
    await viewer.press("o");
    const nodes = store.json("show", "--tree", "HEAD", "-f", "Mix.adders.stg").map((node) => node.text);
    await eventually(() => viewer.lines("after"), nodes);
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
