import { useMemo } from "preact/hooks";
import type { Rule } from "../data/shapes";
import { markRule } from "../ui/actions";
import { List } from "../ui/list";
import type { Scene } from "../ui/scene";
import { counted, visible, withCommas } from "../ui/text";

/** The rules that fired in this function, the busiest first. */
export function Rules({ scene }: { scene: Scene }) {
  const { history } = scene;
  const ranked = useMemo(() => history.firings(0, history.head), [history]);
  const draw = ([rule, count]: [Rule, number]) => (
    <button
      class="item firing"
      title={visible(rule.text)}
      aria-pressed={scene.asked.some((asked) => asked.rule === rule)}
      style={{ "--share": `${(100 * count) / ranked[0][1]}%` }}
      onClick={() => markRule(scene, rule)}
    >
      <span class="meter">{withCommas(count)}</span>
      <span class="author by-rule">{visible(rule.name)}</span>
      <code class="faint">{visible(rule.text)}</code>
    </button>
  );
  return (
    <>
      <header class="faint">{counted(ranked.length, "rule")} fired. Click one to mark it.</header>
      <List name="Rules by firings" items={ranked} rowHeight={24} row={draw} />
    </>
  );
}
