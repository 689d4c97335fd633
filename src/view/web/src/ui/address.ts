// The whole state of the page, kept after the `#` of its address.

import { useCallback, useLayoutEffect, useState } from "preact/hooks";

const TEXTS = [
  "run",
  "f",
  "file",
  "versus",
  "at",
  "base",
  "value",
  "line",
  "tab",
  "region",
  "blame",
  "all",
  "nodes",
  "whole",
  "plain",
  "calls",
  "theme",
] as const;
const LISTS = ["rules", "values", "open", "shut", "kinds"] as const;

export type Address = Record<(typeof TEXTS)[number], string> & Record<(typeof LISTS)[number], string[]>;
type Change = Partial<Address> | ((now: Address) => Partial<Address>);
/** `implied` is what the address means already, without saying so. */
export type Go = (change: Change, implied?: Partial<Address>) => void;

function read(): Address {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries([
    ...TEXTS.map((key) => [key, given.get(key) ?? ""]),
    ...LISTS.map((key) => [key, given.getAll(key)]),
  ]);
}

function spell(address: Address): string {
  const escape = (text: string) => encodeURIComponent(text).replace(/%3A|%40|%2F/g, decodeURIComponent);
  const pairs = Object.entries(address).flatMap(([key, texts]) =>
    [texts].flat().flatMap((text) => (text === "" ? [] : `${key}=${escape(text)}`)),
  );
  return `#${pairs.join("&")}`;
}

export function useAddress(): [Address, Go] {
  const [address, setAddress] = useState(read);
  useLayoutEffect(() => {
    const follow = () => setAddress(read());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const go = useCallback<Go>((change, implied) => {
    setAddress((written) => {
      const now = { ...written, ...implied };
      const next = { ...now, ...(typeof change === "function" ? change(now) : change) };
      // Back goes to the function or file before, not through every step.
      const leaves = (["run", "f", "file", "versus"] as const).some((key) => next[key] !== now[key]);
      try {
        history[leaves ? "pushState" : "replaceState"](null, "", spell(next));
      } catch {
        // Browsers limit how often the address changes. A held key must go on stepping.
      }
      return next;
    });
  }, []);
  return [address, go];
}

/** Whether it leaves to the page what to show of the run. */
export function isBlank(address: Address): boolean {
  return Object.entries(address).every(([key, text]) => ["run", "theme"].includes(key) || text.length === 0);
}

export function toggled(list: string[], item: string): string[] {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
