import type { Bounds } from 'oneshadow';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Panel, Readouts } from '../ui/controls.js';
import { Camera } from './camera.js';
import { Canvas, type Paint } from './canvas.js';
import { type Clock, Live } from './clock.js';
import { Stage } from './stage.js';

interface ExhibitProps {
  title: string;
  /** The gist of the method, as code. */
  code: string;
  bounds: Bounds;
  clock: Clock;
  paint: Paint;
  figures: () => Record<string, ComponentChildren>;
}

/** One half of a comparison: a method, a fixed view of it at work, and its score. */
export function Exhibit({ title, code, bounds, clock, paint, figures }: ExhibitProps): JSX.Element {
  const camera = useMemo(() => new Camera(bounds), [bounds]);
  const paintFrame: Paint = (context, colors) => {
    void clock.frame.value;
    paint(context, colors);
  };
  return (
    <Panel title={title} class="exhibit">
      <div style={{ '--shape': (bounds.max.x - bounds.min.x) / (bounds.max.y - bounds.min.y) }}>
        <Stage camera={camera} label={title} still>
          <Canvas camera={camera} paint={paintFrame} />
        </Stage>
      </div>
      <Live clock={clock}>{() => <Readouts values={figures()} />}</Live>
      <pre>{code}</pre>
    </Panel>
  );
}
