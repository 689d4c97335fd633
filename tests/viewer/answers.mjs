import assert from "node:assert/strict";
import { eventually } from "./page.mjs";

const short = (commit) => commit.id.slice(0, 10);

export default {
  async "the gutter agrees with blame"(viewer, store) {
    for (const at of ["opt", "lower", "HEAD"]) {
      await viewer.go({ f: "main.total", at, blame: 1, all: 1 });
      const gutter = await viewer.page
        .locator(".pair:has(button.blame)")
        .evaluateAll((rows) =>
          rows.map((row) => [
            row.querySelector(".after .ir").title,
            row.querySelector(".blame").title.slice(0, 10),
          ]),
        );
      const blamed = store
        .json("blame", at, "-f", "total")
        .map((node) => [node.text, node.commit.slice(0, 10)]);
      const values = (rows) => rows.filter(([text]) => text.includes(" = "));
      assert.deepEqual(values(gutter), values(blamed));
    }
  },

  async "a click on any value gives its log"(viewer, store) {
    await viewer.go({ f: "main.total", at: "opt", all: 1 });
    for (const { value, text } of store.json("blame", "opt", "-f", "total")) {
      if (!text.includes(" = ")) continue;
      await viewer.page.locator(`.after .ir[title^="${value} = "] .name`).first().click();
      await viewer.shows("[role=tabpanel] strong", [value]);
      await viewer.shows(
        ".entry .id",
        store.json("log", "--reverse", "-L", `${value}@opt:main.total`).map(short),
      );
    }
  },

  async "a click on a source line gives its values"(viewer, store) {
    await viewer.go({ f: "main.weeks", at: "lower" });
    await viewer.page.locator(".source-line", { hasText: "return days" }).click();
    const there = store.json("blame", "lower", "-f", "weeks").filter((node) => node.pos === "main.go:5");
    await eventually(
      () => viewer.attributes("[role=tabpanel] .ir", "title"),
      there.map((node) => node.text),
    );
  },

  async "a marked value shows its commits, and the rest fold"(viewer, store) {
    const { value } = store.json("blame", "start", "-f", "weeks").find((node) => node.text.includes("Div64"));
    await viewer.go({ f: "main.weeks", value: `${value}@start` });
    await viewer.press("m");
    const log = store.json("log", "--reverse", "-L", `${value}@start:main.weeks`);
    const authors = log.map((commit) => commit.author.name);
    await viewer.shows(".log .commit .author", authors);
    await viewer.press("n");
    await viewer.isAt(log[1].id);
    await viewer.page
      .locator(".fold", { hasText: /\d+ rules applied/ })
      .first()
      .click();
    await eventually(async () => (await viewer.texts(".log .commit")).length > authors.length, true);
  },

  async "a marked rule shows, applied or not, with its reason"(viewer, store) {
    const { asked, watched } = store.rules;
    for (const [f, rule] of [
      ["main.weeks", asked],
      ["main.total", watched],
    ]) {
      await viewer.go({ f });
      await viewer.search(rule);
      await viewer.press("Enter");
      const answers = store.json("why", rule, "-f", f);

      const misses = answers.filter((answer) => answer.verdict !== "fired");
      const fired = answers.filter((answer) => !misses.includes(answer));
      await viewer.shows(
        ".answer .verdict",
        [...misses, ...fired].map((answer) => answer.verdict),
      );
      assert.ok(rule === asked || misses.length > 0);
      for (const { check } of misses) await viewer.has(".miss", check ?? "");
      await viewer.has(".log .commit.marked", rule);
    }
  },

  async "a rule that was not asked about is answered by the server, or with the command"(
    viewer,
    store,
    form,
  ) {
    await viewer.go({ f: "main.weeks", rules: store.rules.other, tab: "why" });
    if (form === "served") await viewer.has(".answer", "fired");
    else await viewer.has(".command", `irlog why ${store.rules.other} -r second -f main.weeks`);
  },

  async "rules are ranked by firings, and sizes are charted"(viewer, store) {
    await viewer.go({ f: "main.weeks", at: "lower" });
    await viewer.press("5");
    await viewer.shows(
      ".firing .meter",
      store
        .json("stats", "rules", "-f", "weeks")
        .filter((rule) => rule.fired > 0)
        .map((rule) => String(rule.fired)),
    );
    await viewer.press("4");
    const { size } = store.json("passes", "-f", "weeks").find((pass) => pass.rev === "lower");
    await viewer.shows(".u-value", ["lower", ...Object.values(size).map(String)]);
  },
};
