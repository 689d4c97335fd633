import { useMemo } from "preact/hooks";
import { NONE } from "../model/history";
import { type Place, placeKey } from "../model/positions";
import { selectLine } from "../ui/actions";
import { List } from "../ui/list";
import type { Scene } from "../ui/scene";
import { classes, visible } from "../ui/text";

/** A line of source, or the name of the file that the next lines are from. */
type Item = (Place & { text: string }) | string;

export function Source({ scene }: { scene: Scene }) {
  const { positions } = scene.func;
  const [items, rowOf] = useMemo(() => {
    const items: Item[] = [];
    const rowOf = new Map<string, number>();
    for (const [key, line] of positions.source) {
      if (!rowOf.has(placeKey({ ...line, line: line.line - 1 }))) items.push(line.file);
      rowOf.set(key, items.push(line) - 1);
    }
    return [items, rowOf];
  }, [positions]);
  const rowOfValue = (value: number) => {
    const place =
      value !== NONE && positions.place(scene.after.alive(value) ? scene.after : scene.before, value);
    return place ? rowOf.get(placeKey(place)) : undefined;
  };
  const current = scene.chosenLast
    ? (rowOfValue(scene.selected) ?? rowOfValue(scene.focus))
    : rowOfValue(scene.focus);
  const chosen = rowOf.get(scene.address.line);
  const draw = (item: Item, i: number) =>
    typeof item === "string" ? (
      <div class="file">{visible(item)}</div>
    ) : (
      <button
        class={classes("source-line", i === chosen && "on-line")}
        aria-current={i === current}
        tabIndex={i === current ? 0 : -1}
        title={visible(item.text.trim())}
        onClick={() => selectLine(scene, placeKey(item))}
      >
        <span class="number">{item.line}</span>
        <code>{visible(item.text)}</code>
      </button>
    );
  return (
    <section class="source">
      <h3>Source</h3>
      {items.length === 0 && <p class="hint">No source was recorded for this function.</p>}
      <List
        name="Source"
        items={items}
        rowHeight={20}
        row={draw}
        reveal={scene.chosenLast ? (chosen ?? current) : current}
      />
    </section>
  );
}
