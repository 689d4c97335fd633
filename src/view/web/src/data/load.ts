// Gets a part, whether the page is served or is one file.

import { type Part, readPart } from "./part";
import type { Index } from "./shapes";

export const standalone = document.getElementById("index") !== null;

/** The file was written without this part. */
export class Absent extends Error {}

function embedded(name: string): Uint8Array {
  const element = document.getElementById(name);
  if (!element) throw new Absent(`this file does not hold ${name}`);
  const digits = element.textContent ?? "";
  // Many times faster, where the browser has it.
  const { fromBase64 } = Uint8Array as { fromBase64?(digits: string): Uint8Array };
  if (fromBase64) return fromBase64(digits);
  const text = atob(digits);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function fetched(run: string, name: string, versus: string): Promise<ArrayBuffer> {
  const response = await fetch(`part/${name}?${new URLSearchParams({ run, versus })}`).catch(() => {
    throw new Error("the server does not answer\nis 'irlog view' still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
}

let heldRuns: Promise<string[]> | undefined;

/** A file holds one run or two, and the names of the second's parts have a prefix. */
async function prefixOf(run: string): Promise<string> {
  if (!document.getElementById("other/index")) return "";
  heldRuns ??= readPart<Index>(embedded("index")).then((part) => part.json.runs);
  return (await heldRuns)[1] === run ? "other/" : "";
}

/** `versus` is the other run, for a part that compares two. */
export async function load<Json>(run: string, name: string, versus = ""): Promise<Part<Json>> {
  return readPart(standalone ? embedded((await prefixOf(run)) + name) : await fetched(run, name, versus));
}
