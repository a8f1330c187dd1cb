import { mesh } from '../../src/3d/index.js';
import { objCube, read } from '../formats/models/support.js';
import { times } from '../support/random.js';

/** An OBJ file of cubes, each given as its least corner and its size. */
export const objCubes = (places) =>
  Object.entries(places)
    .map(([name, [at, size]]) => `o ${name}\n${objCube(at, size)}`)
    .join('');

export const cubes = async (places) => (await read('a.obj', objCubes(places))).colliders;

/** A tube about z, turned by `phase` of a facet. */
export function tube(bore, outside, length, facets, phase = 0) {
  return turned(
    [
      [bore, -length],
      [outside, -length],
      [outside, length],
      [bore, length],
    ],
    facets,
    phase,
  );
}

/** The solid that a section of radii and heights sweeps out about z. */
export function turned(section, facets, phase = 0) {
  const angle = (step) => (2 * Math.PI * (step + phase)) / facets;
  const points = section.flatMap(([radius, z]) =>
    times(facets, (i) => [radius * Math.cos(angle(i)), radius * Math.sin(angle(i)), z]),
  );
  const at = (ring, step) => (ring % section.length) * facets + (step % facets);
  const quad = (ring, step) => [
    [at(ring, step), at(ring, step + 1), at(ring + 1, step + 1)],
    [at(ring, step), at(ring + 1, step + 1), at(ring + 1, step)],
  ];
  return mesh(points, times(section.length, (ring) => times(facets, (step) => quad(ring, step))).flat(2), {
    solid: true,
  });
}
