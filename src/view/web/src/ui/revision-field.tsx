import { findRevision } from "../model/names";
import { pinBase } from "./actions";
import type { Scene } from "./scene";
import { visible } from "./text";

/** A column's title, into which any revision can be typed. */
export function RevisionField({ scene, side }: { scene: Scene; side: "base" | "at" }) {
  const { history, address, go } = scene;
  const { commit } = side === "base" ? scene.before : scene.after;
  const pass = history.pass(commit);
  const known = findRevision(history, address[side]) !== undefined;
  const shown = known ? address[side] : pass.commit === commit ? pass.rev : history.id(commit);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const text = input.value.trim();
    const valid = text === "" || findRevision(history, text) !== undefined;
    input.setCustomValidity(valid ? "" : `No revision '${text}'. Give a pass, a commit id, start or HEAD.`);
    if (!input.reportValidity()) return;
    go({ [side]: text });
    input.blur();
  };
  const title = side === "base" ? "Before" : "After";
  return (
    <div class="revision">
      <label>
        {title}
        <input
          aria-label={`${title} revision`}
          list="revisions"
          spellcheck={false}
          value={shown}
          onFocus={(event) => event.currentTarget.select()}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
          onChange={onChange}
        />
      </label>
      {side === "base" ? (
        <button
          class="toggle"
          aria-pressed={known}
          title="Hold the left column (c)"
          onClick={() => (known ? pinBase(scene) : go({ base: shown }))}
        >
          Hold
        </button>
      ) : (
        <datalist id="revisions">
          {history.json.passes.map((each) => (
            <option value={visible(each.rev)} />
          ))}
        </datalist>
      )}
    </div>
  );
}
