import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { load, standalone } from "../data/load";
import type { FunctionInfo, Index } from "../data/shapes";
import { Func } from "../model/function";
import type { PageProps } from "../pages/frame";
import { SourcePage } from "../pages/source";
import { VersusPage } from "../pages/versus";
import { Panel } from "../panels/panel";
import { Source } from "../panels/source";
import { type Address, type Go, isBlank, useAddress } from "./address";
import { Bar } from "./bar";
import { Columns } from "./columns";
import { Help } from "./help";
import { type Overlay, useKeys } from "./keys";
import { type Loading, useLoading } from "./loading";
import { Log } from "./log";
import { useScene } from "./scene";
import { Search } from "./search";
import { Step } from "./step";
import { visible } from "./text";

function Viewer({ func, address, go }: { func: Func; address: Address; go: Go }) {
  const scene = useScene(func, address, go);
  const [overlay, open] = useState<Overlay>("");
  useKeys(scene, open);
  useLayoutEffect(() => void (document.title = `${visible(func.info.name)} · irlog`), [func]);
  return (
    <div class="viewer" data-tab={address.tab}>
      <Bar scene={scene} open={open} />
      <Log scene={scene} />
      <main>
        <Step scene={scene} />
        <Columns scene={scene} />
      </main>
      <aside>
        <Source scene={scene} />
        <Panel scene={scene} />
      </aside>
      {overlay === "search" && <Search scene={scene} close={() => open("")} />}
      {overlay === "keys" && <Help close={() => open("")} />}
    </div>
  );
}

/** Without a name, the first that the compiler did any work on. */
function chosenFunction({ functions }: Index, name: string): FunctionInfo | undefined {
  return (
    functions.find((info) => info.name === name) ?? functions.find((info) => info.commits > 1) ?? functions[0]
  );
}

/** Naming the run that is open already does not load it again. */
function useIndex(run: string): Loading<Index> {
  const asked = useRef({ run, found: "" }).current;
  if (run !== asked.found || run === "") asked.run = run;
  const loaded = useLoading(() => load<Index>(asked.run, "index").then((part) => part.json), [asked.run]);
  asked.found = loaded.value?.run ?? "";
  return loaded;
}

/** The system's, unless the address names one. */
function useTheme(theme: string): void {
  useLayoutEffect(() => {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const apply = () =>
      void (document.documentElement.dataset.theme = theme || (dark.matches ? "dark" : "light"));
    apply();
    dark.addEventListener("change", apply);
    return () => dark.removeEventListener("change", apply);
  }, [theme]);
}

function Status({ error }: { error?: string }) {
  return (
    <p class="status" role={error ? "alert" : "status"}>
      {visible(error ?? "Loading…")}
    </p>
  );
}

function FunctionPage({ index, address, go }: PageProps) {
  const info = chosenFunction(index, address.f);
  const func = useLoading(() => info && Func.open(index, info), [info]);
  if (!info) return <Status error="This run has no functions." />;
  if (!func.value) return <Status error={func.error?.message} />;
  return <Viewer func={func.value} address={address} go={(change) => go(change, { f: info.name })} />;
}

function RunPage({ index, address, go }: PageProps) {
  // A file holds a second run only so that the two can be compared.
  const held = standalone ? index.runs.find((run) => run !== index.run) : undefined;
  const versus = isBlank(address) ? (held ?? "") : address.versus;
  const blank = isBlank(address) && versus === "";
  const opening = useLoading(
    () => (blank ? load<{ file: string }>(index.run, "opening") : undefined),
    [index, blank],
  );
  if (blank && !opening.value) return <Status error={opening.error?.message} />;
  const file = opening.value?.json.file ?? address.file;
  // An address that is passed on must mean the same after another run is recorded.
  const onward: Go = (change, implied) => go(change, { run: index.run, file, versus, ...implied });
  const page = { index, address, go: onward };
  if (versus !== "") return <VersusPage {...page} other={versus} />;
  return file === "" ? <FunctionPage {...page} /> : <SourcePage {...page} file={file} />;
}

export function App() {
  const [address, go] = useAddress();
  useTheme(address.theme);
  const { value: index, error } = useIndex(address.run);
  return index ? <RunPage index={index} address={address} go={go} /> : <Status error={error?.message} />;
}
