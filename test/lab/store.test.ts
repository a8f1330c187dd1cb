import * as v from 'valibot';
import { expect, test } from 'vitest';
import { Store } from '../../lab/shell/store.js';
import { formatLength, formatSigned } from '../../lab/ui/format.js';
import { kindOf, shortNames } from '../../lab/views/model/names.js';

const newStore = () => new Store({ schema: v.object({ x: v.number(), tab: v.string() }), initial: { x: 0, tab: 'a' } });

test('the edits of one step are undone together, looking is no step, and a new edit ends redo', () => {
  const store = newStore();
  for (const x of [1, 2, 3]) store.edit({ x });
  store.commit({ x: 4 });
  store.show({ tab: 'b' });
  const after = (action: 'undo' | 'redo') => (store[action](), store.state.x);
  expect([after('undo'), after('undo'), after('undo'), after('redo')]).toEqual([3, 0, 0, 3]);
  store.edit({ x: 5 });
  expect([after('redo'), after('undo')]).toEqual([5, 3]);
});

test('a link carries the state and the camera, and what a link or a reset replaces can be had back', () => {
  const [sender, receiver] = [newStore(), newStore()];
  sender.edit({ x: 7 });
  sender.viewpoint.value = [1, 2, 3, 4];
  receiver.edit({ x: 9 });
  receiver.open(sender.link('view'));
  expect([receiver.state, receiver.viewpoint.value]).toEqual([{ x: 7, tab: 'a' }, [1, 2, 3, 4]]);
  expect(() => receiver.open(sender.link('view').slice(0, -9))).toThrow('cut short');
  receiver.reset();
  expect(receiver.isInitial).toBe(true);
  receiver.undo();
  expect(receiver.state.x).toBe(7);
  receiver.undo();
  expect(receiver.state.x).toBe(9);
});

test('the rounding of doubles is shown as zero, and a small length in a small scene is not', () => {
  expect([formatLength(-2.775558e-17, 1), formatSigned(4.94e-324, 1e-6)]).toEqual(['0.00', '0.00']);
  expect([formatLength(-2.5e-7, 1), formatSigned(3e-13, 1e-6)]).toEqual(['−2.50e-7', '+3.00e-13']);
});

test('parts get the shortest names that tell them apart, and copies have one kind', () => {
  const parts = (...ids: string[]) => ids.map((id) => ({ id, name: '' }));
  const rig = [...parts('rig/left/nut', 'rig/right/nut', 'rig/hull/0'), { id: 'rig/3/4 pipe', name: '3/4 pipe' }];
  expect(shortNames(rig)).toEqual(['left/nut', 'right/nut', 'hull/0', '3/4 pipe']);
  const bolts = parts('a/Bolt.003', 'Bolt_2', 'Bolt~2', 'Bolt (2)', 'Bolt12', 'Bolt<1>', 'b/Bolt/0');
  expect(new Set(bolts.map(kindOf))).toEqual(new Set(['Bolt']));
  expect(parts('M8', '42').map(kindOf)).toEqual(['M8', '42']);
});
