import assert from "node:assert/strict";
import { eventually } from "./page.mjs";
import { MARKUP } from "./recording.mjs";

/** By value, since the compiler reuses the names of blocks. */
const places = (viewer) =>
  viewer.page
    .locator(".block")
    .evaluateAll((blocks) => blocks.map((block) => [block.dataset.value, block.getAttribute("transform")]));

export default {
  async "search finds functions, passes, IR and source"(viewer) {
    await viewer.go({ f: "main.total" });
    for (const [text, selector, expected] of [
      ["main.week", "h1", "main.weeks"],
      ["regalloc", ".step h2", "regalloc"],
      ["= Hmul64 <int64>", ".selected .after", "Hmul64"],
      ["days / 7", "[role=tabpanel] strong", "main.go:5"],
    ]) {
      await viewer.search(text);
      await viewer.press("Enter");
      await viewer.has(selector, expected);
    }
  },

  async "a line that is no rule lists the nearest"(viewer, store) {
    await viewer.go({ f: "main.weeks" });
    await viewer.search(store.rules.asked.replace(/\d+$/, "1"));
    await viewer.has(".hit", "nearest rule");
  },

  async "the graph holds still"(viewer) {
    await viewer.go({ f: "main.total", tab: "graph" });
    const known = new Map(await places(viewer));
    assert.ok(known.size > 4);
    for (let pass = 0; pass < 25; pass++) {
      await viewer.press("]");
      for (const [block, place] of await places(viewer)) {
        assert.equal(place, known.get(block) ?? place);
        known.set(block, place);
      }
    }
  },

  async "a function of 1,000 blocks is drawn a part at a time"(viewer) {
    await viewer.go({ f: "main.long", tab: "graph" });
    await viewer.has("[role=tabpanel] header", /^1,\d{3} blocks/);
    assert.ok((await viewer.texts(".pair")).length < 200);
    assert.ok((await viewer.texts(".block")).length < 100);
    await viewer.page.getByLabel("Next region").click();
    await viewer.has("[role=tabpanel] header", "region 2 of");
    const neighbour = viewer.page.locator(".block.outside").first();
    const name = await neighbour.locator("text").first().textContent();
    await neighbour.click();
    await viewer.has(".block.focus", name);
    await viewer.has(".pair.selected", name);
  },

  async "markup and terminal escapes stay text"(viewer, store) {
    const { func } = store
      .json("ls")
      .find((each) => each.func.includes("</script>") && each.func.includes("go.shape"));
    await viewer.go({ f: func });
    await viewer.shows("h1", [func]);
    await viewer.has(".source-line", `${MARKUP}\\x1b[31m\` // \\x1b]0;title\\x07 \\u202e`);
    await eventually(async () => (await viewer.lines("after")).some((line) => line.includes(MARKUP)), true);
    await viewer.search("</script>");
    await viewer.has(".hit", MARKUP);
    assert.deepEqual(await viewer.page.evaluate(() => [window.broken, document.images.length]), [
      undefined,
      0,
    ]);
    assert.ok(!(await viewer.texts(".viewer"))[0].includes("\x1b"));
  },
};
