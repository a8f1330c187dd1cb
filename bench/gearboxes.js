// An assembly for the clash benchmark: gearboxes of ten turned parts, each of about 500 triangles.
import { Quaternion, Vector3 } from 'three';
import { seeded, times } from './kit.js';

const FACETS = 64;

/** A tube about z. `phase` turns its facets, as the seams of two real parts seldom line up. */
function tube(bore, outside, from, to, phase) {
  const section = [
    [bore, from],
    [outside, from],
    [outside, to],
    [bore, to],
  ];
  const angle = (step) => (2 * Math.PI * (step + phase)) / FACETS;
  const points = section.flatMap(([r, z]) => times(FACETS, (i) => [r * Math.cos(angle(i)), r * Math.sin(angle(i)), z]));
  const at = (ring, step) => (ring % 4) * FACETS + (step % FACETS);
  const quad = (ring, i) => [
    at(ring, i),
    at(ring, i + 1),
    at(ring + 1, i + 1),
    at(ring, i),
    at(ring + 1, i + 1),
    at(ring + 1, i),
  ];
  return {
    positions: Float32Array.from(points.flat()),
    indices: Uint32Array.from(times(4 * FACETS, (i) => quad(Math.floor(i / FACETS), i % FACETS)).flat()),
    faceting: outside * (1 - Math.cos(Math.PI / FACETS)),
  };
}

/** A shaft in a housing, with eight rings face to face on it. The end rings are bearings that fit both exactly. */
function design(random) {
  const radius = random.range(8, 14);
  const phase = () => random.range(0, 1);
  const rings = times(8, (i) => {
    const isBearing = i === 0 || i === 7;
    const [bore, outside] = isBearing ? [radius, 3 * radius] : [radius + 0.5, radius * random.range(1.5, 2.7)];
    return tube(bore, outside, 10 * i, 10 * i + 10, phase());
  });
  return [...rings, tube(2, radius, -15, 95, phase()), tube(3 * radius, 3 * radius + 6, 0, 80, phase())];
}

/** `count` gearboxes of `designs` kinds, each turned at random. In every 20th, one ring is 1 mm out of place. */
export function gearboxes(count, designs) {
  const random = seeded(1);
  const kinds = times(designs, () => design(random));
  const side = Math.ceil(Math.cbrt(count));
  return times(count, (n) => {
    const rotation = new Quaternion(...times(4, () => random.range(-1, 1))).normalize();
    const origin = new Vector3(n % side, Math.floor(n / side) % side, Math.floor(n / side / side)).multiplyScalar(220);
    return kinds[n % designs].map((geometry, i) => {
      const slip = new Vector3(0, 0, n % 20 === 7 && i === 3 ? 1 : 0).applyQuaternion(rotation);
      return { id: `gearbox${n}/part${i}`, geometry, rotation, position: slip.add(origin) };
    });
  }).flat();
}
