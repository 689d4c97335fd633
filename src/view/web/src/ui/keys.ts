import { useLayoutEffect } from "preact/hooks";
import { offered, TABS } from "../panels/panel";
import * as act from "./actions";
import type { Scene } from "./scene";

export type Overlay = "" | "search" | "keys";

interface Binding {
  /** As `KeyboardEvent.key` has them. */
  keys: string[];
  label?: string;
  help: string;
  run(scene: Scene, which: number, open: (overlay: Overlay) => void): void;
}

/** Keys come in pairs: back, then forward. */
const way = (step: (scene: Scene, direction: act.Direction) => void) => (scene: Scene, which: number) =>
  step(scene, which % 2 === 0 ? -1 : 1);

export const BINDINGS: Binding[] = [
  {
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    label: "← → ↑ ↓",
    help: "Previous or next commit",
    run: way(act.stepCommit),
  },
  { keys: ["[", "]"], help: "Previous or next pass, as a whole", run: way(act.stepPass) },
  { keys: ["p", "n"], help: "Previous or next marked commit", run: way(act.stepMarked) },
  {
    keys: ["Home", "End"],
    help: "First or last commit",
    run: (scene, which) => act.showCommit(scene, which * scene.history.head),
  },
  { keys: ["k", "j"], help: "Choose the value above or below", run: way(act.stepValue) },
  { keys: ["l"], help: "Choose the value's source line", run: act.selectLineOfValue },
  { keys: ["g"], help: "Go to the commit that blame names for the value", run: act.showBlamed },
  { keys: ["m"], help: "Mark the chosen value", run: (scene) => act.markValue(scene, scene.selected) },
  {
    keys: ["r"],
    help: "Mark this commit's rule",
    run: (scene) => act.markRule(scene, scene.wholePass ? undefined : scene.history.rule(scene.commit)),
  },
  { keys: ["u"], help: "Remove all marks", run: ({ go }) => go({ rules: [], values: [], open: [] }) },
  { keys: ["c"], help: "Hold this revision on the left, to compare", run: act.pinBase },
  { keys: ["s"], help: "The source file, with its costs", run: act.showSource },
  { keys: ["b"], help: "Blame gutter", run: (scene) => act.flip(scene, "blame") },
  { keys: ["a"], help: "All lines of a long function", run: (scene) => act.flip(scene, "all") },
  { keys: ["o"], help: "A tree's nodes, or its code", run: (scene) => act.flip(scene, "nodes") },
  {
    keys: TABS.map((_, i) => String(i + 1)),
    help: TABS.map((tab) => tab.title).join(", "),
    run: ({ go, history }, which) => offered(history).includes(TABS[which]) && go({ tab: TABS[which].name }),
  },
  {
    keys: ["/"],
    help: "Search functions, passes, rules, IR and source",
    run: (_, __, open) => open("search"),
  },
  { keys: ["t"], help: "Light or dark", run: act.flipTheme },
  { keys: ["Escape"], label: "Esc", help: "Choose nothing", run: ({ go }) => go({ value: "", line: "" }) },
  { keys: ["?"], help: "These keys", run: (_, __, open) => open("keys") },
];

export function useKeys(scene: Scene, open: (overlay: Overlay) => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      // Some keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt.
      const chord = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
      if (chord || (event.altKey && event.key.startsWith("Arrow"))) return;
      if (event.target instanceof Element && event.target.closest("input, select, dialog")) return;
      const binding = BINDINGS.find(({ keys }) => keys.includes(event.key));
      if (!binding) return;
      event.preventDefault();
      binding.run(scene, binding.keys.indexOf(event.key), open);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
