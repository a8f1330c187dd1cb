// How a frame grows with the number of bodies, and with the number of pairs when all are on one spot.
import { circle, Collider, World } from '../../dist/2d/index.js';
import { crowd, ourWorld } from '../crowds.js';
import { race, report, times } from '../kit.js';

function heap(count, options) {
  const [world, disc] = [new World(), circle(1)];
  times(count, () => world.add(new Collider(disc, options)));
  return { run: () => world.collide(() => {}) };
}

console.log('All on one spot');
const { meeting, ignoring } = race({ meeting: heap(2000), ignoring: heap(100_000, { mask: 2 }) }, { rounds: 3 });
report(`2,000 bodies, ${meeting.answer} pairs`, (1e6 * meeting.time) / meeting.answer, 'ns a pair');
report('100,000 bodies that their masks keep apart', ignoring.time, 'ms');

console.log('At one density');
const sides = { small: ourWorld(crowd({ count: 100_000 })), large: ourWorld(crowd({ count: 1_000_000 })) };
const { small, large } = race(sides, { rounds: 7 });
report('100,000 moving bodies', small.time, 'ms');
report('1,000,000 moving bodies', large.time, 'ms');
report('ten times the bodies', large.ratio, 'x the time', { atMost: 12 });
