// What the tabs of reports share.

import { flip } from "../ui/actions";
import type { Scene } from "../ui/scene";
import { visible } from "../ui/text";

export function Waiting({ error }: { error?: Error }) {
  return <p class="hint">{visible(error?.message ?? "Loading…")}</p>;
}

/** Whether a report is to be about all the functions. */
export const isWhole = ({ func, address }: Scene) => address.whole !== "" && func.index.functions.length > 1;

export function WholeToggle({ scene }: { scene: Scene }) {
  if (scene.func.index.functions.length === 1) return null;
  return (
    <button class="toggle" aria-pressed={isWhole(scene)} onClick={() => flip(scene, "whole")}>
      All functions
    </button>
  );
}
