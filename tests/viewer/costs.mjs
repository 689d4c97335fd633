import assert from "node:assert/strict";
import { eventually } from "./page.mjs";

const lineOf = (cost) => Number((cost.inlined_at?.at(-1) ?? cost.pos).split(":").at(-1));
const costsIn = (store, file) =>
  store
    .json("costs", "--all")
    .filter((cost) => (cost.inlined_at?.at(-1) ?? cost.pos)?.startsWith(`${file}:`));

/** `LINE KIND` for each cost in the gutter, sorted. */
const gutter = (viewer) =>
  viewer.page
    .locator(".gutter .cost")
    .evaluateAll((all) =>
      all
        .map((cost) => `${cost.closest(".costed").querySelector(".number").textContent} ${cost.textContent}`)
        .sort(),
    );
const spelled = (costs) => costs.map((cost) => `${lineOf(cost)} ${cost.kind}`).sort();

export default {
  async "it opens on the source, and the gutter has what irlog costs lists"(viewer, store) {
    await viewer.go({}, ".gutter .cost");
    await viewer.page.getByRole("button", { name: "costly.go", exact: true }).click();
    const costs = costsIn(store, "costly.go");
    assert(costs.some((cost) => cost.kind === "allocation") && costs.some((cost) => cost.loop_depth > 0));
    const checks = costs.filter((cost) => cost.kind === "bounds-check");
    await viewer.shows(".remains h3", [`${costs.length} costs`]);
    await viewer.has(".remains pre", costs.find((cost) => cost.kind === "allocation").reason.split("\n")[0]);
    await viewer.page.getByRole("button", { name: `bounds-check ${checks.length}` }).click();
    await eventually(() => gutter(viewer), spelled(checks));
  },

  async "a cost is a click from its history, and Back returns"(viewer, store) {
    const cost = costsIn(store, "costly.go").find((each) => each.kind === "bounds-check");
    await viewer.go({ file: "costly.go", kinds: cost.kind }, ".gutter .cost");
    await viewer.page.locator(".gutter .cost").first().click();
    await viewer.shows("h1", [cost.func]);
    await viewer.isAt(cost.commit);
    await viewer.shows("[role=tabpanel] strong", [cost.value]);
    await viewer.page.goBack();
    await viewer.shows("h1", ["costly.go"]);
  },

  async "s leads from a history to its file, and a line lists its own costs"(viewer, store) {
    const costs = costsIn(store, "costly.go");
    const line = lineOf(costs[0]);
    await viewer.go({ f: costs[0].func });
    await viewer.press("s");
    await viewer.page.locator(`.costed .number:text-is("${line}")`).click();
    await eventually(
      async () => (await viewer.texts(".remains .cost")).sort(),
      costs.flatMap((cost) => (lineOf(cost) === line ? cost.kind : [])).sort(),
    );
  },

  async "a file's text stays text, and a file that is not there says so"(viewer) {
    await viewer.go({ file: "hostile.go" }, ".costed");
    await viewer.has(".costed", "<img src=x");
    await viewer.shows("img", []);
    await viewer.go({ file: "gone.go" }, ".hint");
    await viewer.has(".hint", "is written in 'gone.go'");
  },
};
