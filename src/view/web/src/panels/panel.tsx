import type { Scene } from "../ui/scene";
import { Graph } from "./graph";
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
];

export function Panel({ scene }: { scene: Scene }) {
  const open = TABS.find((tab) => tab.name === scene.address.tab) ?? TABS[0];
  return (
    <section class="panel">
      <div role="tablist">
        {TABS.map((tab) => (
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
