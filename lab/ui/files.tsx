import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface FilePickerProps {
  label: string;
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  primary?: boolean;
}

/** A button that picks files. While it is on the page, files dropped anywhere go to it too. */
export function FilePicker({ label, onFiles, multiple, primary }: FilePickerProps): JSX.Element {
  const [isOver, setOver] = useState(false);
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') latest.current([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  const pick = (input: HTMLInputElement): void => {
    if (input.files?.length) onFiles([...input.files]);
    // Otherwise picking the same file again, after fixing it, would not count as a change.
    input.value = '';
  };
  return (
    <label class={primary ? 'button primary' : 'button'}>
      <input type="file" multiple={multiple} onChange={(event) => pick(event.currentTarget)} />
      {label}
      {isOver && <span class="drop-cover">Drop to open</span>}
    </label>
  );
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
