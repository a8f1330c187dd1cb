// Reading a Tiled map and fusing its tiles takes time in proportion to its cells.
import { deflateSync } from 'node:zlib';
import { readScene } from '../../dist/formats/index.js';
import { median, report, seeded, times } from '../kit.js';

const TILESET = `<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="3"><image source="set.png"/>
  <tile id="1"><objectgroup><object id="1" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
  <tile id="2" type="spikes"/></tileset>`;

const random = seeded(1);
const patterns = {
  // Floors with slopes and spikes on them, and walls between.
  'a platformer, CSV': (x, y) =>
    y % 10 > 6 || x % 50 < 2 ? Number(x % 31 > 3) : y % 10 === 6 && x % 7 === 0 ? random.int(2, 3) : 0,
  // Little can be fused.
  'noise, zlib': () => random.pick([0, 0, 0, 1, 1, 1, 2, 3]),
};

function mapOf(side, name) {
  const cells = Uint32Array.from({ length: side * side }, (_, i) => patterns[name](i % side, Math.floor(i / side)));
  const data = name.endsWith('CSV')
    ? `<data encoding="csv">${cells.join(',')}</data>`
    : `<data encoding="base64" compression="zlib">${deflateSync(cells).toString('base64')}</data>`;
  const size = `width="${side}" height="${side}"`;
  return `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16">${TILESET}<layer name="Walls" ${size}>${data}</layer></map>`;
}

/** Milliseconds for a million cells, read as so many maps. */
async function time(text, repeats) {
  const start = performance.now();
  for (let i = 0; i < repeats; i++) await readScene('map.tmx', { read: () => text });
  return performance.now() - start;
}

for (const name of Object.keys(patterns)) {
  const [small, large] = [mapOf(250, name), mapOf(1000, name)];
  const rounds = times(6, () => ({}));
  for (const round of rounds) {
    round.small = await time(small, 16);
    round.large = await time(large, 1);
  }
  const warm = rounds.slice(1);
  console.log(`Reading and fusing ${name}`);
  report('250 by 250', median(warm.map((round) => round.small / 16)), 'ms');
  report('1,000 by 1,000', median(warm.map((round) => round.large)), 'ms');
  report('time per cell, large over small', median(warm.map((round) => round.large / round.small)), 'x', {
    atMost: 1.5,
  });
}
