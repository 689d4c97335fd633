// The only place that knows whether the page is served or is one file.

import { type Part, readPart } from "./part";

const standalone = document.getElementById("index") !== null;

/** The file was written without this part. */
export class Absent extends Error {}

function embedded(name: string): Uint8Array {
  const element = document.getElementById(name);
  if (!element) throw new Absent(`this file does not hold ${name}`);
  const text = atob(element.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function fetched(run: string, name: string): Promise<ArrayBuffer> {
  const response = await fetch(`part/${name}?run=${encodeURIComponent(run)}`).catch(() => {
    throw new Error("the server does not answer\nis 'irlog view' still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
}

export async function load<Json>(run: string, name: string): Promise<Part<Json>> {
  return readPart(standalone ? embedded(name) : await fetched(run, name));
}
