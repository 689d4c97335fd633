// The run `first` is built from the same source as `second`, but for one operator in `total`.

import assert from "node:assert/strict";
import { eventually } from "./page.mjs";

const BOTH = { run: "second", versus: "first" };
const marked = (side) => `.side.${side}:not([data-change=same], [data-change=moved])`;

export default {
  async "two runs stand side by side, and the lines of irlog diff are marked"(viewer, store) {
    await viewer.go({ f: "main.total", ...BOTH, all: 1 });
    const differences = store.json("diff", "second:HEAD", "first:HEAD", "-f", "total");
    for (const side of ["before", "after"]) {
      const wanted = differences.flatMap((each) => each[side] ?? []);
      assert(wanted.length > 0 && wanted.length < (await viewer.lines(side)).length / 2);
      const lines = await viewer.attributes(
        `${marked(side)} .depth-1 .ir, ${marked(side)} .depth-2 .ir`,
        "title",
      );
      assert.deepEqual(
        lines.filter((line) => line.includes(" = ")).sort(),
        wanted.filter((line) => line.includes(" = ")).sort(),
      );
    }
  },

  async "the commits where they part are those of irlog compare"(viewer, store) {
    const report = store.json("compare", "second", "first", "-f", "total").find((each) => each.func);
    const sides = [
      ["second", report.a],
      ["first", report.b],
    ].filter(([, commit]) => commit);
    await viewer.go({ f: "main.total", ...BOTH });
    await viewer.shows(
      ".parting .id",
      sides.map(([, commit]) => commit.id.slice(0, 10)),
    );
    const [run, commit] = sides.at(-1);
    await viewer.page.locator(".parting button").last().click();
    await viewer.isAt(commit.id);
    assert.equal(await viewer.page.getByLabel("Run", { exact: true }).inputValue(), run);
  },

  async "each side's author leads to that run's history"(viewer, store) {
    await viewer.go({ f: "main.total", ...BOTH });
    const line = viewer.page.locator(`${marked("after")}:has(.depth-1)`).first();
    const [name] = (await line.locator(".ir").getAttribute("title")).split(" ");
    const blamed = store.json("blame", "-r", "first", "-f", "total").find((each) => each.value === name);
    assert.equal(await line.locator(".author").textContent(), blamed.author.name);
    await line.locator(".blame").click();
    await viewer.isAt(blamed.commit);
    await viewer.shows("[role=tabpanel] strong", [name]);
    await viewer.page.goBack();
    await viewer.shows(".step h2", ["Where the histories part"]);
  },

  async "values that are only numbered otherwise do not differ"(viewer) {
    await viewer.go({ f: "main.weeks" });
    await viewer.page.getByLabel("Compare with").selectOption("first");
    await viewer.shows(".step h2", ["The final code is the same"]);
    assert.notDeepEqual(await viewer.lines("before"), await viewer.lines("after"));
    await eventually(async () => [...new Set(await viewer.attributes(".side", "data-change"))], ["same"]);
  },

  async "a function that one run lacks says so"(viewer) {
    await viewer.go({ f: "main.calls", ...BOTH }, ".hint");
    await viewer.has(".hint", "first has no function 'main.calls'");
  },
};
