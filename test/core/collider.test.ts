import { expect, test } from 'vitest';
import * as d2 from '../../src/2d/index.js';
import * as d3 from '../../src/3d/index.js';

test.each([
  [d2, d2.circle, { position: [1, 2], angle: 1, oneWay: [0, 1] }],
  [d3, d3.sphere, { position: [1, 2, 3], rotation: [0, 1, 0, 1], oneWay: [0, 1, 0] }],
])('an observer hears of every change, each time (%#)', (lib, ball, own) => {
  const collider = new lib.Collider(ball(1));
  const changes = { ...own, shape: ball(2), scale: 2, static: true, sensor: true, category: 2, mask: 3 };
  for (const [name, value] of [...Object.entries(changes), ...Object.entries(changes)]) {
    const heard = [];
    collider.observer = { changed: (changed) => heard.push(changed) };
    collider[name] = value;
    expect(heard, name).toEqual([collider]);
  }
});
