import assert from "node:assert/strict";
import { eventually } from "./page.mjs";

const isValue = (line) => line.includes(" = ");

async function showsTree(viewer, store, side, revision) {
  const nodes = store.json("show", "--tree", revision, "-f", "total").map((node) => node.text);
  const read = async () => (await viewer.lines(side)).filter(isValue);
  // Values without a defined order are lined up with the right column's.
  if (side === "before") return eventually(async () => (await read()).sort(), nodes.filter(isValue).sort());
  return eventually(read, nodes.filter(isValue));
}

export default {
  async "arrow keys step through the log"(viewer, store) {
    const log = store.json("log", "--reverse", "-f", "weeks");
    await viewer.go({ f: "main.weeks" });
    for (const commit of log.slice(1, 8)) {
      await viewer.press("ArrowRight");
      await viewer.isAt(commit.id);
      await viewer.shows(".step h2", [commit.author.name]);
    }
    await viewer.press("ArrowLeft");
    await viewer.isAt(log[6].id);
    await viewer.press("End", "ArrowRight");
    await viewer.isAt(log.at(-1).id);
  },

  async "each pass shows the library's trees"(viewer, store) {
    const passes = store.json("passes", "-f", "total").filter((pass) => pass.commits > 0);
    await viewer.go({ f: "main.total", all: 1 });
    for (const [i, pass] of passes.entries()) {
      await viewer.isAt(pass.commit);
      await showsTree(viewer, store, "after", pass.rev);
      await showsTree(viewer, store, "before", passes[Math.max(i - 1, 0)].rev);
      await viewer.press("]");
    }
  },

  async "a rule is lit in the colours of the values that it matched"(viewer, store) {
    const [commit] = store.json("log", "-f", "weeks", "--author", store.rules.asked);
    await viewer.go({ f: "main.weeks", at: commit.id });
    await viewer.shows(".step .rule", [commit.author.text]);
    await viewer.shows(".step mark[data-light='0']", ["Div64"]);
    await viewer.shows(".changed .before [data-light='0']", [commit.edits[0].value]);
    await viewer.has(".step footer", "return days / 7");
  },

  async "any two revisions go side by side"(viewer, store) {
    await viewer.go({ f: "main.total", at: "lower~2", all: 1 });
    const field = viewer.page.getByLabel("Before revision");
    await field.fill("nonsense");
    await viewer.press("Enter");
    assert.match(await field.evaluate((input) => input.validationMessage), /No revision 'nonsense'/);
    await field.fill("HEAD");
    await viewer.press("Enter", "ArrowRight");
    await showsTree(viewer, store, "after", "lower^");
    await showsTree(viewer, store, "before", "HEAD");
  },

  async "the address holds the whole state"(viewer, store) {
    await viewer.go({ f: "main.weeks", at: "opt", rules: store.rules.asked });
    await viewer.press("ArrowRight", "c", "]", "j", "m", "b", "t");
    await viewer.page.locator(".fold").first().click();
    await viewer.has(".entry", "start");
    const seen = await viewer.texts(".viewer");
    await viewer.page.reload();
    await viewer.shows(".viewer", seen);
    assert.deepEqual(await viewer.attributes("html", "data-theme"), ["dark"]);
  },

  async "an address that names nothing says so"(viewer, store) {
    await viewer.go({ f: "gone", at: "never", rules: store.rules.asked.replace(/\d+$/, "1") });
    await viewer.has("[role=alert]", /no function 'gone'.*no revision 'never'.*no rule at.*Nearby/);
  },

  async "? lists the keys"(viewer) {
    await viewer.go({ f: "main.weeks" });
    await viewer.press("?");
    await viewer.has("dialog", "Previous or next pass");
    await viewer.press("Escape");
    await viewer.shows("dialog", []);
  },
};
