import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Viewpoint } from '../shell/store.js';
import { Notice } from '../ui/controls.js';
import { StageBar, zoomByKey } from '../ui/stage-bar.js';
import type { Gestures } from './gestures.js';
import { Stage, type StageOptions } from './stage.js';
import './viewport.css';

interface ViewportProps extends Gestures {
  label: string;
  viewpoint: Viewpoint;
  /** It is read once: give the viewport a new key to change it. */
  up?: StageOptions['up'];
  /** Called once, if there is WebGL. */
  onStage: (stage: Stage) => void;
  onFit: (stage: Stage) => void;
  /** How to use the pointer here. */
  hint: string;
  /** A sentence on what still works without WebGL. */
  fallback: string;
}

export function Viewport(props: ViewportProps): JSX.Element {
  const { label, viewpoint, up = 'y', onStage, onFit, hint, fallback } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage | null | undefined>();
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    const made = Stage.on(canvas.current as HTMLCanvasElement, { viewpoint, up, gestures: () => latest.current });
    setStage(made);
    if (made) onStage(made);
    return () => made?.dispose();
  }, []);
  if (stage === null) return <Notice inPlace>This browser has no WebGL, so there is no picture. {fallback}</Notice>;
  const zoomable = { magnify: (factor: number) => stage?.magnify(factor), fit: () => stage && onFit(stage) };
  return (
    <>
      <div class="stage viewport">
        <canvas
          ref={canvas}
          role="img"
          aria-label={label}
          tabIndex={0}
          onKeyDown={(event) => zoomByKey(event, zoomable)}
        />
      </div>
      <StageBar target={zoomable}>
        <p class="hint">{hint}</p>
      </StageBar>
    </>
  );
}
