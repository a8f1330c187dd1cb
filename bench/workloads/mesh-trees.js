// What a mesh's tree costs to build, to keep and to load, from 11,102 to 871,414 triangles.
import { Collider, loadMesh, mesh, raycast, saveMesh } from '../../dist/3d/index.js';
import { dragon } from '../dragon.js';
import { race, report, retained } from '../kit.js';

const models = [4, 3, 2, 1].map(dragon).map((model) => ({ ...model, count: model.indices.length / 3 }));
const builds = Object.fromEntries(
  models.map(({ positions, indices, count }) => [count, { run: () => mesh(positions, indices).type }]),
);
const results = race(builds, { rounds: 3 });
const work = ({ count }) => count * Math.log2(count);

console.log('Building');
for (const { count } of models) report(`${count} triangles`, results[count].time, 'ms');
const [least, most] = [models[0], models[3]];
const growth = results[most.count].ratio / (work(most) / work(least));
// The largest does not fit in the cache, which the allowance is for.
report('growth from the least to the most, against n log n', growth, 'x', { atMost: 1.1 });

console.log(`Keeping ${most.count} triangles`);
const { bytes, value: shape } = retained(() => {
  const made = mesh(most.positions, most.indices);
  // Boxes are fitted on first use, so both kinds are asked for.
  raycast(new Collider(made), [0, 0, 0], [1, 0, 0]);
  saveMesh(made);
  return made;
});
const copies = 8 * most.positions.length + 4 * most.indices.length;
report('tree, with both kinds of box', (bytes - copies) / most.count, 'bytes a triangle', { atMost: 100 });
report('copies of the positions and indices', copies / most.count, 'bytes a triangle');
const buffer = saveMesh(shape);
report('saved', buffer.byteLength / most.count, 'bytes a triangle');
report('loading', race({ load: { run: () => loadMesh(buffer).type } }, { rounds: 3 }).load.time, 'ms');
