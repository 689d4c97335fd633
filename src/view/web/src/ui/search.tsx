import { useMemo, useState } from "preact/hooks";
import { type Hit, search } from "../model/search";
import { Dialog } from "./dialog";
import { List } from "./list";
import type { Scene } from "./scene";
import { visible } from "./text";

const FEW = 6;

/** A few of each kind, so that no kind buries the others. */
function sample(hits: Hit[], kinds: Hit["kind"][]): Hit[] {
  return kinds.length === 1
    ? hits
    : kinds.flatMap((kind) => hits.filter((hit) => hit.kind === kind).slice(0, FEW));
}

export function Search({ scene, close }: { scene: Scene; close(): void }) {
  const [{ query, only, cursor }, setState] = useState({ query: "", only: "", cursor: 0 });
  const found = useMemo(() => search(scene.func, scene.after, query.trim()), [query]);
  const kinds = [...new Set(found.map((hit) => hit.kind))];
  const hits = only === "" ? sample(found, kinds) : found.filter((hit) => hit.kind === only);
  const choose = (hit: Hit) => {
    scene.go(
      hit.to ?? (({ rules }) => ({ rules: [...new Set([...rules, hit.label])], tab: "why", open: [] })),
    );
    close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (hits.length === 0 || (!move && event.key !== "Enter")) return;
    event.preventDefault();
    if (move) setState({ query, only, cursor: (cursor + move + hits.length) % hits.length });
    else choose(hits[cursor]);
  };
  const draw = (hit: Hit, i: number) => (
    <button class="item hit" aria-current={i === cursor} tabIndex={-1} onClick={() => choose(hit)}>
      <span class="kind">{hit.kind}</span>
      <code>{visible(hit.label)}</code>
      <code class="faint">{visible(hit.detail)}</code>
    </button>
  );
  return (
    <Dialog name="Search" close={close}>
      <div class="search" onKeyDown={onKeyDown}>
        <input
          aria-label="Search"
          placeholder="A function, a pass, IR text, or a rule to mark: its text or FILE:LINE"
          spellcheck={false}
          value={query}
          onInput={({ currentTarget }) => setState({ query: currentTarget.value, only: "", cursor: 0 })}
        />
        {kinds.length > 1 && (
          <div class="kinds">
            {["", ...kinds].map((kind) => {
              const narrow = () => setState({ query, only: kind, cursor: 0 });
              return (
                <button class="toggle" aria-pressed={kind === only} onFocus={narrow} onClick={narrow}>
                  {kind || "some of each"}
                </button>
              );
            })}
          </div>
        )}
        {hits.length === 0 && <p class="hint">Nothing has all of those words.</p>}
        <List name="Results" items={hits} rowHeight={28} row={draw} reveal={cursor} />
      </div>
    </Dialog>
  );
}
