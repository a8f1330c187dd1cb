// The same program on `sat` and on `oneshadow/sat`. The answer is the sum of the overlaps.
import theirs from 'sat';
import ours from '../../dist/adapters/sat/index.js';
import { compare, seeded, times } from '../kit.js';
import { convexPolygon, twoPoses } from '../shapes.js';

const COUNT = 4096;
const random = seeded(1);
const outlines = times(128, (i) => convexPolygon(random, 4 + (i % 5), 1, random.range(0.6, 1)));
const poses = Float64Array.from(times(COUNT, () => twoPoses(random, 0.8, 2.4)).flat());

function program(SAT, outlines, poses, kind) {
  const polygons = outlines.map((points, i) =>
    new SAT.Polygon(
      new SAT.V(),
      points.map(([x, y]) => new SAT.V(x, y)),
    ).setAngle(i),
  );
  const circle = new SAT.Circle(new SAT.V(), 0.7);
  const response = new SAT.Response();
  const run = () => {
    let sum = 0;
    for (let i = 0, at = 0; at < poses.length; i++, at += 6) {
      const a = polygons[i & 63];
      const b = kind === 'circles' ? circle : polygons[64 + ((i >> 6) & 63)];
      a.pos.x = poses[at];
      a.pos.y = poses[at + 1];
      b.pos.x = poses[at + 3];
      b.pos.y = poses[at + 4];
      if (kind === 'turning') {
        a.setAngle(poses[at + 2]);
        b.setAngle(poses[at + 5]);
      }
      response.clear();
      if (kind === 'circles' ? SAT.testPolygonCircle(a, b, response) : SAT.testPolygonPolygon(a, b, response))
        sum += response.overlap;
    }
    return sum;
  };
  return { run };
}

for (const [kind, title] of [
  ['moving', 'polygons of 4 to 8 corners, moved'],
  ['turning', 'polygons of 4 to 8 corners, moved and turned'],
  ['circles', 'a polygon and a circle'],
]) {
  // Each side gets its own copy of the program, so that neither runs in code compiled for the other's classes.
  const side = (SAT, name) => new Function(`return ${program} // ${name}, ${kind}`)()(SAT, outlines, poses, kind);
  compare(
    `${COUNT} tests of ${title}`,
    { 'oneshadow/sat': side(ours, 'ours'), sat: side(theirs, 'theirs') },
    { targets: { sat: 2 }, agreement: 1e-9 },
  );
}
