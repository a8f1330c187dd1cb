// Meshes and compounds of any size.
import { box, compound, mesh } from '../dist/3d/index.js';
import { times } from './kit.js';

export function torus(triangles, solid = true) {
  const sides = Math.round(Math.sqrt(triangles / 6));
  const rings = 3 * sides;
  const positions = times(rings * sides, (i) => {
    const [u, v] = [(2 * Math.PI * Math.floor(i / sides)) / rings, (2 * Math.PI * i) / sides];
    return [(2 + 0.7 * Math.cos(v)) * Math.cos(u), (2 + 0.7 * Math.cos(v)) * Math.sin(u), 0.7 * Math.sin(v)];
  });
  const vertex = (ring, side) => (ring % rings) * sides + (side % sides);
  const indices = times(rings * sides, (i) => {
    const [ring, side] = [Math.floor(i / sides), i % sides];
    const [a, b, c, d] = [
      vertex(ring, side),
      vertex(ring + 1, side),
      vertex(ring + 1, side + 1),
      vertex(ring, side + 1),
    ];
    return [a, b, c, a, c, d];
  });
  return mesh(positions.flat(), indices.flat(), { solid });
}

export function bricks(count, size) {
  const [side, shape] = [Math.round(Math.cbrt(count)), box(size, size, size)];
  const place = (i) => times(3, (k) => (Math.floor(i / side ** k) % side) - (side - 1) / 2);
  return compound(times(side ** 3, (i) => ({ shape, position: place(i) })));
}

export function lump(count, shape, random) {
  const reach = 0.35 * Math.cbrt(count);
  const any = (count, reach) => times(count, () => random.range(-reach, reach));
  return compound(times(count, () => ({ shape, position: any(3, reach), rotation: any(4, 1) })));
}
