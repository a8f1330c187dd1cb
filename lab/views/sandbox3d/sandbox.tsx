import { computed, signal, useSignal, useSignalEffect } from '@preact/signals';
import type { Collider, Vector } from 'oneshadow/3d';
import type { Assembly } from 'oneshadow/check';
import { DragJoint, Simulation } from 'oneshadow/physics3d';
import type { JSX } from 'preact';
import * as v from 'valibot';
import { upAxisOf } from '../../files/file-set.js';
import { readFileSet } from '../../files/intake.js';
import { FilePicker } from '../../files/picker.js';
import { Receipt } from '../../files/receipt.js';
import { Shelf } from '../../files/shelf.js';
import { Store } from '../../shell/store.js';
import { palette } from '../../shell/theme.js';
import { Live, newClock, PauseButton, STEP, StepButton, useClock } from '../../stage/clock.js';
import { Stopwatch } from '../../stage/stopwatch.js';
import type { Grip } from '../../three/gestures.js';
import { Viewport } from '../../three/viewport.js';
import { Choice, Notice, Panel, Readouts, Toggle } from '../../ui/controls.js';
import { messageOf } from '../../ui/format.js';
import { addAsBody, addLevel } from './model.js';
import { SandboxPicture } from './picture.js';
import { addToy, SCENES } from './scenes.js';
import './sandbox.css';

const schema = v.object({
  scene: v.picklist(['stacks', 'ragdolls', 'terrain']),
  showPoints: v.boolean(),
  files: v.array(v.string()),
  role: v.picklist(['level', 'body']),
  up: v.picklist(['y', 'z']),
});
/** What has fallen off the edge and down to this height is taken away. */
const ABYSS = -30;

export const store = new Store({
  schema,
  initial: { scene: 'stacks', showPoints: false, files: [], role: 'level', up: 'y' },
});
const shelf = new Shelf<Assembly>({
  names: store.field('files'),
  builtIn: [],
  read: (set) => readFileSet({ ...set, allParts: false }, 3),
  onOpen: (files) => store.commit({ files, up: upAxisOf(files) }),
});
const [clock, starts] = [newClock(), signal(0)];
const setup = { scene: store.field('scene'), role: store.field('role'), up: store.field('up') };

const playground = computed(() => {
  void starts.value;
  const simulation = new Simulation({ gravity: [0, -10, 0] });
  const model = shelf.scene.value?.colliders as Collider[] | undefined;
  let notice: string | null = null;
  try {
    if (model && setup.role.value === 'level') addLevel(simulation, model, setup.up.value);
    else SCENES[setup.scene.value](simulation);
    if (model && setup.role.value === 'body') notice = addAsBody(simulation, model, setup.up.value);
  } catch (error) {
    notice = messageOf(error);
  }
  return { simulation, notice, stopwatch: new Stopwatch() };
});

function step(): void {
  const { simulation, stopwatch } = playground.peek();
  stopwatch.time(() => simulation.step(STEP));
  for (const body of simulation.bodies) if (body.collider.position.y < ABYSS) simulation.remove(body);
}

function grab(origin: Vector, direction: Vector): Grip | null {
  const { simulation } = playground.peek();
  const hit = simulation.world.raycast(origin, direction);
  const body = hit && simulation.bodyOf(hit.collider);
  if (!hit || body?.type !== 'dynamic') return null;
  const { point } = hit;
  const joint = simulation.add(new DragJoint(body, { anchor: point }));
  clock.isPaused.value = false;
  return { point, move: (offset) => (joint.target = offset.add(point)), end: () => simulation.remove(joint) };
}

function dropToy(): void {
  addToy(playground.peek().simulation, [6 * Math.random() - 3, 8, 4 * Math.random() - 2]);
  clock.isPaused.value = false;
}

function figures(): JSX.Element {
  const { simulation, stopwatch } = playground.value;
  const moving = simulation.bodies.filter(({ type }) => type === 'dynamic');
  const awake = moving.filter((body) => body.awake).length;
  return <Readouts values={{ Bodies: moving.length, Awake: awake, Step: stopwatch.text }} />;
}

function ModelTools(): JSX.Element {
  const { files, role, up } = store.state;
  return (
    <div class="row">
      {files.length > 0 && (
        <>
          <Choice
            label="What the model is"
            options={{ level: 'Level', body: 'Body' }}
            value={role}
            onChange={(to) => store.commit({ role: to })}
          />
          <Choice
            label="Which axis is up"
            options={{ y: 'Y up', z: 'Z up' }}
            value={up}
            onChange={(to) => store.commit({ up: to })}
          />
          <button onClick={() => store.commit({ files: [] })}>Close</button>
        </>
      )}
      <FilePicker
        label={shelf.isReading.value ? 'Reading…' : 'Open a model'}
        onFiles={(given) => void shelf.open(given)}
      />
    </div>
  );
}

export default function SandboxView(): JSX.Element {
  const { scene, showPoints, files, role } = store.state;
  const picture = useSignal<SandboxPicture | null>(null);
  useClock(step, { clock });
  useSignalEffect(() => picture.value?.paint(palette.value));
  useSignalEffect(() => {
    void clock.frame.value;
    picture.value?.show(playground.value.simulation, store.state.showPoints);
  });
  const { missing } = shelf;
  return (
    <>
      <Receipt outcomes={shelf.outcomes} />
      <div class="panel">
        <div class="row">
          {!(shelf.scene.value && role === 'level') && (
            <Choice
              label="Scene"
              options={{ stacks: 'Stacks', ragdolls: 'Ragdolls', terrain: 'Terrain' }}
              value={scene}
              onChange={(to) => store.commit({ scene: to })}
            />
          )}
          <Toggle label="Contact points" value={showPoints} onChange={(to) => store.show({ showPoints: to })} />
          <button onClick={dropToy}>Drop a toy</button>
          <button onClick={() => starts.value++}>Start again</button>
          <PauseButton clock={clock} />
          <StepButton clock={clock} step={step} />
        </div>
      </div>
      <Panel title={files.join(', ') || '3D sandbox'} class="sandbox3d" tools={<ModelTools />}>
        <Notice>
          {missing.length > 0 ? `A link holds no files. Pick or drop ${missing.join(', ')}.` : playground.value.notice}
        </Notice>
        <Viewport
          label="The 3D sandbox"
          viewpoint={store.viewpoint}
          grab={grab}
          onStage={(stage) => (picture.value = new SandboxPicture(stage))}
          onFit={() => (store.viewpoint.value = null)}
          hint="Drag a body to pull it, or anywhere else to orbit. Dull bodies are asleep."
          fallback="The figures still work."
        />
        <Live clock={clock}>{figures}</Live>
      </Panel>
    </>
  );
}
