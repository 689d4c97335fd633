// The chosen value's history, or the chosen line's values.

import { useMemo } from "preact/hooks";
import { EDIT_KINDS, type History, NONE } from "../model/history";
import type { Entry } from "../model/lineage";
import { markValue, select, showCommit } from "../ui/actions";
import { Author } from "../ui/author";
import { IrText } from "../ui/ir-text";
import { List } from "../ui/list";
import type { Scene } from "../ui/scene";
import { counted, visible } from "../ui/text";

interface Item {
  commit: number;
  /** Without one, the item is its commit's heading. */
  kind?: string;
  text?: string;
  other?: string;
}

function itemsOf(history: History, { commit, edits, doomed }: Entry): Item[] {
  const { names } = history.json;
  const changes = edits.map((edit) => {
    const kind = EDIT_KINDS[history.edits.kind[edit]];
    const successor = history.edits.successor[edit];
    const earlier = history.earlier[edit];
    if (successor === NONE) {
      return {
        commit,
        kind,
        text: history.text(edit),
        other: earlier === NONE ? undefined : history.text(earlier),
      };
    }
    return { commit, kind, text: `${names[history.edits.value[edit]]} → ${names[successor]}` };
  });
  const dooms = doomed.map((value) => ({ commit, kind: "dooms", text: `${names[value]}, removed later` }));
  return [{ commit }, ...changes, ...dooms];
}

function ValueHistory({ scene }: { scene: Scene }) {
  const { history, selected, lineages } = scene;
  const lineage = useMemo(() => lineages.value?.(selected), [lineages, selected]);
  const items = useMemo(() => lineage?.entries.flatMap((entry) => itemsOf(history, entry)) ?? [], [lineage]);
  const current = items.findLastIndex((item) => !item.kind && item.commit <= scene.commit);
  const draw = ({ commit, kind, text = "", other }: Item, i: number) =>
    kind ? (
      <div class={`item edit ${kind}`} onClick={() => showCommit(scene, commit)}>
        <span class="kind">{kind}</span>
        <IrText text={text} other={other} />
      </div>
    ) : (
      <button class="item entry" aria-current={i === current} onClick={() => showCommit(scene, commit)}>
        <Author history={history} commit={commit} />
        {history.author(commit) !== history.pass(commit).name && (
          <span class="faint">{visible(history.pass(commit).name)}</span>
        )}
        <code class="id count">{history.id(commit)}</code>
      </button>
    );
  return (
    <>
      <header>
        <strong>{visible(history.json.names[selected])}</strong>
        <span class="faint grow">
          {lineage && counted(lineage.entries.length, "commit")}
          {lineage && lineage.merged > 0 && `; ${counted(lineage.merged, "value")} merged into it`}
        </span>
        <button
          class="toggle"
          title="Mark this value (m)"
          aria-pressed={scene.markedValues.includes(selected)}
          onClick={() => markValue(scene, selected)}
        >
          Mark
        </button>
      </header>
      {scene.after.alive(selected) && <pre class="in-full">{visible(scene.after.text(selected))}</pre>}
      {lineages.error && <p role="alert">{visible(lineages.error.message)}</p>}
      <List name="History of the value" items={items} rowHeight={22} row={draw} reveal={current} />
    </>
  );
}

function LineValues({ scene }: { scene: Scene }) {
  const draw = (value: number) => (
    <button class="item" onClick={() => select(scene, value)}>
      <IrText text={scene.after.text(value)} />
    </button>
  );
  return (
    <>
      <header>
        <strong>{visible(scene.address.line.replace(/.*\//, ""))}</strong>
        <span class="faint">{counted(scene.onLine.size, "value")} at this revision</span>
      </header>
      <List name="Values of the line" items={[...scene.onLine]} rowHeight={22} row={draw} />
    </>
  );
}

export function Value({ scene }: { scene: Scene }) {
  if (scene.selected !== NONE) return <ValueHistory scene={scene} />;
  if (scene.address.line !== "") return <LineValues scene={scene} />;
  return (
    <p class="hint">
      Click a value for its history, or a source line for its values. <kbd>j</kbd> and <kbd>k</kbd> choose
      values too.
    </p>
  );
}
