import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useWindowEvents } from '../ui/hooks.js';

interface FilePickerProps {
  label: string;
  onFiles: (files: File[]) => void;
  primary?: boolean;
}

/** A button that picks files. While it is on the page, files dropped anywhere go to it too. */
export function FilePicker({ label, onFiles, primary }: FilePickerProps): JSX.Element {
  const [isOver, setOver] = useState(false);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop' && event.dataTransfer.files.length > 0) onFiles([...event.dataTransfer.files]);
  };
  useWindowEvents({ dragover: onDrag, dragleave: onDrag, drop: onDrag });
  const pick = (input: HTMLInputElement): void => {
    if (input.files?.length) onFiles([...input.files]);
    // Otherwise picking the same file again, after fixing it, would not count as a change.
    input.value = '';
  };
  return (
    <label class={primary ? 'button primary' : 'button'}>
      <input type="file" multiple onChange={(event) => pick(event.currentTarget)} />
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
