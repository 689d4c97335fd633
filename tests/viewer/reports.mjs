import assert from "node:assert/strict";
import { eventually } from "./page.mjs";

const numbersIn = (text) => text.match(/\d+/g).map(Number);
const showsTotals = (viewer, { spills, reloads, moves }) =>
  eventually(
    async () => (await viewer.texts(".totals")).map((text) => numbersIn(text.replace(/,(?=\d)/g, ""))),
    [[spills, reloads, moves]],
  );

export default {
  async "the charts have the figures of stats regalloc"(viewer, store) {
    const [report] = store.json("stats", "regalloc", "-f", "total");
    await viewer.go({ f: "main.total" });
    await viewer.press("7");
    await showsTotals(viewer, report);
    for (const [name, histogram] of Object.entries({
      lifetime: report.lifetimes,
      conflicts: report.conflicts,
    })) {
      const bars = await viewer.texts(`[aria-label='Registers by ${name}'] title`);
      assert.deepEqual(bars.map(numbersIn), histogram);
    }
    const [name, conflicts, lifetime] = report.conflict_lifetime[0];
    await viewer.page
      .locator(".dot", { hasText: `${name}: lifetime ${lifetime}, conflicts ${conflicts}` })
      .click();
    await eventually(async () => (await viewer.texts(".register:not(.far)")).length, conflicts + 1);

    await viewer.page.getByRole("button", { name: "All functions" }).click();
    await showsTotals(viewer, store.json("stats", "regalloc")[0]);
  },

  async "the conflict graph is that of --dot, coloured or plain"(viewer, store) {
    const dot = store.run("stats", "regalloc", "-f", "total", "--dot", "--coloured");
    const labels = [...dot.matchAll(/label="(.*?)"/g)].map(([, label]) => label.split("\\n"));
    await viewer.go({ f: "main.total", tab: "registers" });
    await viewer.shows(
      ".register",
      labels.map((label) => label.join(" ")),
    );
    const [chords] = await viewer.attributes(".chords", "d");
    assert.equal(chords.split("M").length, dot.split(" -- ").length);
    await viewer.page.getByRole("button", { name: "Coloured" }).click();
    await viewer.shows(
      ".register",
      labels.map(([name]) => name),
    );
  },

  async "a line that spills leads to its values"(viewer, store) {
    const [line] = store.json("stats", "regalloc", "-f", "calls")[0].lines;
    await viewer.go({ f: "main.calls", at: "regalloc", tab: "registers" });
    await viewer.page.locator(".worst", { hasText: line.pos }).click();
    await viewer.has(".on-line", "StoreReg");
  },

  async "the inlining tree folds and filters"(viewer, store) {
    const calls = store.json("inlining", "-f", "calls");
    const callees = (wanted) =>
      viewer.shows(
        ".callee",
        calls.filter(wanted).map((call) => call.callee),
      );
    assert(calls.some((call) => call.depth > 0));
    await viewer.go({ f: "main.calls", tab: "inlining" });
    await callees(() => true);
    const outer = viewer.page.locator(".branch", { hasText: "outer" });
    await outer.getByLabel("Fold").click();
    await callees((call) => call.depth === 0);
    await viewer.page.reload();
    await viewer.shows(".folded", ["2 calls"]);
    await outer.getByLabel("Unfold").click();
    await viewer.page.getByLabel("Filter the calls").fill("inner");
    await callees((call) => /inner|outer/.test(call.callee));
  },
};
