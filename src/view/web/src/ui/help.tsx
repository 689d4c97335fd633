import { Dialog } from "./dialog";
import { BINDINGS } from "./keys";

export function Help({ close }: { close(): void }) {
  return (
    <Dialog name="Keys" close={close}>
      <h3>Keys</h3>
      <dl class="keys">
        {BINDINGS.map(({ keys, label, help }) => (
          <>
            <dt>
              {(label?.split(" ") ?? keys).map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{help}</dd>
          </>
        ))}
      </dl>
    </Dialog>
  );
}
