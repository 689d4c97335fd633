/** What src/view/part.h writes. A column that was never written is empty. */
export interface Part<Json> {
  json: Json;
  column(name: string): Int32Array;
}

class Reader {
  private at = 0;
  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  number(): number {
    let n = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      n |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return n;
    }
  }

  chunk(): Uint8Array {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }
}

function readColumn(bytes: Uint8Array): Int32Array {
  const reader = new Reader(bytes);
  const numbers = new Int32Array(bytes.length);
  let count = 0;
  for (let last = 0; !reader.done;) {
    const zigzag = reader.number();
    numbers[count++] = last = (last + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
  }
  return numbers.subarray(0, count);
}

export async function readPart<Json>(packed: ArrayBuffer | Uint8Array): Promise<Part<Json>> {
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  // A failure shows on the reading side too.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});
  const reader = new Reader(new Uint8Array(await new Response(stream.readable).arrayBuffer()));
  const text = () => new TextDecoder().decode(reader.chunk());
  const json = JSON.parse(text()) as Json;
  const columns = new Map<string, Uint8Array>();
  while (!reader.done) columns.set(text(), reader.chunk());
  return { json, column: (name) => readColumn(columns.get(name) ?? new Uint8Array()) };
}
