import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { centerOf, roundStep, sizeOf } from '../../stage/camera.js';
import { Panel, Slider } from '../../ui/controls.js';
import { powerOfTenBelow, snap } from '../../ui/round.js';
import { build } from './analysis.js';
import type { Editor } from './editor.js';
import { DEGREE, type Side } from './model.js';

export interface Range {
  min: number;
  max: number;
  step: number;
}

/** The positions of B along x and y that take it through the framed region and out on either side. */
export function useOffsetRanges({ home }: Editor): Range[] {
  const { region, pair } = home.value;
  return useMemo(() => {
    const size = sizeOf(region) || 1;
    const [a, b] = [build(pair.a).bounds, build(pair.b).bounds];
    const [round, step] = [roundStep(size / 8), powerOfTenBelow(size / 100)];
    return (['x', 'y'] as const).map((axis, i) => {
      const position = pair.b.position[i];
      const isScenery = Math.max(sizeOf(a), sizeOf(b)) > size;
      const through = isScenery ? position : position + centerOf(a)[axis] - centerOf(b)[axis];
      const reach = Math.max(0.9 * size, 1.5 * Math.abs(position - through));
      return { min: snap(through - reach, round), max: snap(through + reach, round), step };
    });
  }, [home.value]);
}

export function Placement({ editor, ranges }: { editor: Editor; ranges: Range[] }): JSX.Element {
  const pair = editor.pair;
  const { position, scale } = pair.b;
  const offset = (label: string, axis: number): JSX.Element => (
    <Slider
      {...ranges[axis]}
      label={label}
      open
      value={position[axis]}
      onChange={(to) => editor.change('b', { position: axis === 0 ? [to, position[1]] : [position[0], to] })}
    />
  );
  const angle = (side: Side): JSX.Element => (
    <Slider
      label={`Angle ${side.toUpperCase()}`}
      min={-180}
      max={180}
      unit="°"
      open
      value={pair[side].angle / DEGREE}
      onChange={(degrees) => editor.change(side, { angle: degrees * DEGREE })}
    />
  );
  // A mirrored or stretched shape from a file stays so.
  const rescale = (size: number): void => {
    const [x, y] = scale[0] === 0 ? [1, 1] : scale.map((factor) => factor / Math.abs(scale[0]));
    editor.change('b', { scale: [Math.abs(size) * x, Math.abs(size) * y] });
  };
  return (
    <Panel title="Placement" class="placement of-b">
      {offset('Offset X', 0)}
      {offset('Offset Y', 1)}
      <div class="of-a">{angle('a')}</div>
      {angle('b')}
      <Slider
        label="Scale B"
        min={0.2}
        max={2.5}
        step={0.01}
        unit="×"
        open
        value={Math.abs(scale[0])}
        onChange={rescale}
      />
    </Panel>
  );
}
