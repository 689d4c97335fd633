import type { History } from "../model/history";
import type { Scene } from "../ui/scene";
import { Counters } from "./counters";
import { Graph } from "./graph";
import { Inlining } from "./inlining";
import { Registers } from "./registers";
import { Rules } from "./rules";
import { Size } from "./size";
import { Value } from "./value";
import { WhyPanel } from "./why";

export const TABS = [
  { name: "", title: "History", Content: Value },
  { name: "why", title: "Why", Content: WhyPanel },
  { name: "graph", title: "Graph", Content: Graph },
  { name: "size", title: "Size", Content: Size },
  { name: "rules", title: "Rules", Content: Rules },
  { name: "inlining", title: "Inlining", Content: Inlining },
  { name: "registers", title: "Registers", Content: Registers },
  { name: "counters", title: "Counters", Content: Counters },
];

/** A report has a tab only where the function has something for it. */
export function offered({ json }: History) {
  const { inlining, registers } = json;
  const has: Record<string, boolean> = {
    inlining,
    registers,
    counters: Object.keys(json.counters).length > 0,
  };
  return TABS.filter((tab) => has[tab.name] ?? true);
}

export function Panel({ scene }: { scene: Scene }) {
  const tabs = offered(scene.history);
  const open = tabs.find((tab) => tab.name === scene.address.tab) ?? TABS[0];
  return (
    <section class="panel">
      <div role="tablist">
        {tabs.map((tab) => (
          <button role="tab" aria-selected={tab === open} onClick={() => scene.go({ tab: tab.name })}>
            {tab.title}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={open.title}>
        <open.Content scene={scene} />
      </div>
    </section>
  );
}
