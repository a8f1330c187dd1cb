import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Notice } from '../ui/controls.js';
import { type Grab, Stage } from './stage.js';
import './viewport.css';

interface ViewportProps {
  label: string;
  grab: Grab;
  /** Called once, if there is WebGL. */
  onStage: (stage: Stage) => void;
  /** How to use the pointer here. */
  hint: string;
  /** A sentence on what still works without WebGL. */
  fallback: string;
}

export function Viewport({ label, grab, onStage, hint, fallback }: ViewportProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hasWebGL, setHasWebGL] = useState(true);
  const latestGrab = useRef(grab);
  latestGrab.current = grab;
  useEffect(() => {
    const stage = Stage.on(canvas.current as HTMLCanvasElement, (...ray) => latestGrab.current(...ray));
    if (stage) onStage(stage);
    else setHasWebGL(false);
    return () => stage?.dispose();
  }, []);
  if (!hasWebGL) return <Notice>This browser has no WebGL, so there is no picture. {fallback}</Notice>;
  return (
    <>
      <div class="stage viewport">
        <canvas ref={canvas} role="img" aria-label={label} tabIndex={0} />
      </div>
      <p class="hint">{hint}</p>
    </>
  );
}
