// The passes and commits down the left, and the marks that fold them.

import { useMemo } from "preact/hooks";
import { foldedLog, type LogItem, plainLog } from "../model/log";
import { Reason, Verdict } from "../panels/why";
import { markRule, markValue, showAnswer, showCommit } from "./actions";
import { toggled } from "./address";
import { Author } from "./author";
import { List } from "./list";
import type { Asked, Scene } from "./scene";
import { classes, counted, visible, withCommas } from "./text";

function Item({ scene, item, current }: { scene: Scene; item: LogItem; current: boolean }) {
  const { history, go } = scene;
  const common = {
    class: classes("item", item.kind, "marked" in item && item.marked && "marked"),
    "aria-current": current,
    // Keys reach passes and commits, and Tab must not have to get through thousands of them.
    tabIndex: item.kind === "pass" || item.kind === "commit" ? -1 : 0,
  };
  switch (item.kind) {
    case "pass":
      return (
        <button {...common} onClick={() => go({ at: item.pass.rev, region: "" })}>
          <span>{visible(item.pass.name)}</span>
          {item.pass.commits > 1 && <span class="count">{withCommas(item.pass.commits)}</span>}
        </button>
      );
    case "commit":
      return (
        <button {...common} onClick={() => showCommit(scene, item.commit)}>
          <Author history={history} commit={item.commit} />
          <code class="faint">{visible(history.summary(item.commit).replace(" = ", " ").slice(0, 80))}</code>
        </button>
      );
    case "fold": {
      const steps = item.last - item.first + 1 - item.rules;
      const words = [item.rules && `${counted(item.rules, "rule")} applied`, steps && counted(steps, "step")];
      const toggle = () => go(({ open }) => ({ open: toggled(open, history.id(item.first)) }));
      return (
        <button {...common} aria-expanded={item.open} onClick={toggle}>
          {words.filter(Boolean).join(", ")}
        </button>
      );
    }
    case "more":
      return (
        <button {...common} onClick={() => showCommit(scene, item.first)}>
          {withCommas(item.count)} more…
        </button>
      );
    case "miss":
      return (
        <button
          {...common}
          title={visible(`${item.rule.name}: ${item.answer.text}`)}
          onClick={() => showAnswer(scene, item.answer)}
        >
          <Verdict answer={item.answer} />
          <code>{visible(history.json.names[item.answer.subject])}</code>
          <Reason history={history} answer={item.answer} />
        </button>
      );
  }
}

function outcomeOf({ value, error }: Asked): string {
  if (!value) return error ? "no answers" : "";
  if (value.answers.length === 0) return value.undetermined > 0 ? "undetermined" : "no value had its op";
  const counts = new Map<string, number>();
  for (const { verdict } of value.answers) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  return [...counts].map(([verdict, count]) => `${withCommas(count)} ${verdict}`).join(", ");
}

function Marks({ scene }: { scene: Scene }) {
  const chip = (name: string, remove: () => void, outcome = "") => (
    <button class="chip" aria-label={`Unmark ${name}`} onClick={remove}>
      {visible(name)} {outcome && <span class="faint">· {outcome}</span>} ×
    </button>
  );
  return (
    <div class="marks">
      {scene.asked.map((asked) => chip(asked.rule.name, () => markRule(scene, asked.rule), outcomeOf(asked)))}
      {scene.markedValues.map((value) =>
        chip(scene.history.json.names[value], () => markValue(scene, value)),
      )}
    </div>
  );
}

/** The commit's own item, else the fold that hides it, else its pass. */
function currentItem(items: LogItem[], { commit, pass, wholePass }: Scene): number {
  return items.findLastIndex((item) => {
    if (item.kind === "pass") return item.pass === pass;
    if (item.kind === "fold") return !wholePass && item.first <= commit && commit <= item.last;
    return !wholePass && item.kind === "commit" && item.commit === commit;
  });
}

export function Log({ scene }: { scene: Scene }) {
  const { history, marked, address, pass } = scene;
  const items = useMemo(() => {
    if (!marked) return plainLog(history, pass, scene.wholePass);
    return foldedLog(history, marked, new Set(address.open.map((id) => history.findId(id))));
  }, [history, marked ?? pass, !marked && scene.wholePass, address.open]);
  const current = currentItem(items, scene);
  return (
    <nav class="log">
      <h3>
        Log <span class="count">{counted(history.head + 1, "commit")}</span>
      </h3>
      {marked && <Marks scene={scene} />}
      <List
        name="Log"
        items={items}
        rowHeight={24}
        row={(item, i) => <Item scene={scene} item={item} current={i === current} />}
        reveal={current}
      />
    </nav>
  );
}
