import { NONE } from "../model/history";
import { nearestRules, findRevision, findRule } from "../model/names";
import { toFunction } from "../model/search";
import { flip, flipTheme, showSource } from "./actions";
import type { Overlay } from "./keys";
import { RunChoice, VersusChoice } from "./run-choice";
import type { Scene } from "./scene";
import { visible } from "./text";

/** What is missing from the run, and what the address names in vain. */
function warnings({ func, history, address, printed }: Scene): string[] {
  const found = [];
  if (func.index.gap) found.push(`${func.index.run} is incomplete: ${func.index.gap}`);
  if (!func.info.finished) found.push("The compiler stopped before it had finished this function.");
  if (address.f !== "" && address.f !== func.info.name) found.push(`There is no function '${address.f}'.`);
  if (func.printed.exists && !printed && address.nodes === "")
    found.push("This function is so large that its code is printed only after each pass.");
  for (const text of [address.at, address.base]) {
    if (text !== "" && !findRevision(history, text)) found.push(`There is no revision '${text}'.`);
  }
  for (const name of address.rules.filter((each) => !findRule(history.rules, each))) {
    const near = nearestRules(history.rules, name).slice(0, 3);
    found.push(`There is no rule at ${name}.`, ...near.map(({ rule }) => `Nearby: ${rule.name}.`));
  }
  return found;
}

export function Bar({ scene, open }: { scene: Scene; open(overlay: Overlay): void }) {
  const { func, address, go } = scene;
  const { index } = func;
  const warning = warnings(scene).join(" ");
  return (
    <header class="top">
      <div class="bar">
        <span class="logo">irlog</span>
        <h1>
          <button title="Choose a function (/)" onClick={() => open("search")}>
            {visible(func.info.name)}
          </button>
        </h1>
        <RunChoice index={index} choose={(run) => go({ ...toFunction(func.info.name), run })} />
        <VersusChoice index={index} chosen="" go={go} />
        <button class="find" onClick={() => open("search")}>
          Search or mark a rule <kbd>/</kbd>
        </button>
        {func.info.file !== NONE && (
          <button
            class="toggle"
            title="The source file, with its costs (s)"
            onClick={() => showSource(scene)}
          >
            Costs
          </button>
        )}
        <button class="toggle" aria-pressed={address.blame !== ""} onClick={() => flip(scene, "blame")}>
          Blame
        </button>
        {func.printed.exists && (
          <button class="toggle" aria-pressed={!scene.printed} onClick={() => flip(scene, "nodes")}>
            Nodes
          </button>
        )}
        <button class="toggle" aria-pressed={address.all !== ""} onClick={() => flip(scene, "all")}>
          All lines
        </button>
        <button class="toggle" aria-label="Light or dark" onClick={() => flipTheme(scene)}>
          ◐
        </button>
        <button class="toggle" aria-label="Keys" onClick={() => open("keys")}>
          ?
        </button>
      </div>
      {warning && <p role="alert">{visible(warning)}</p>}
    </header>
  );
}
