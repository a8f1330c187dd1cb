import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Copied {
  text: string;
  isOnClipboard: boolean;
}

/** The text is shown as well as copied: a browser may refuse the clipboard. */
function CopiedDialog({
  title,
  text,
  isOnClipboard,
  onClose,
}: Copied & { title: string; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="panel copied" aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <span class="hint">{isOnClipboard ? '✓ Copied to the clipboard' : 'Select it and copy'}</span>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </header>
      <textarea readOnly aria-label="Copied text" rows={Math.max(6, text.split('\n').length + 1)} value={text} />
    </dialog>
  );
}

interface CopyProps {
  label: string;
  /** What the text is. */
  title: string;
  /** Null disables the button. */
  text: (() => string) | null;
}

export function CopyButton({ label, title, text: write }: CopyProps): JSX.Element {
  const [copied, setCopied] = useState<Copied | null>(null);
  const copy = async (text: string): Promise<void> => {
    const isOnClipboard = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    setCopied({ text, isOnClipboard });
  };
  return (
    <>
      <button disabled={!write} onClick={() => write && copy(write())}>
        {label}
      </button>
      {copied && <CopiedDialog {...copied} title={title} onClose={() => setCopied(null)} />}
    </>
  );
}
