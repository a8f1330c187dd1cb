// A small Tiled map with a few mistakes in it, to show before the user has opened one.
import type { FileSet } from '../../files/file-set.js';

const ROWS = [
  '#                                  #',
  '#                                  #',
  '#                                  #',
  '#                                  #',
  '#                          #####   #',
  '#                                  #',
  '#                   ###            #',
  '#   #####                          #',
  '#    ###                           #',
  '#                                  #',
  '#                               ####',
  '#                               ####',
  '#               ######          ####',
  '#               ######       #######',
  '########################  ##########',
  '########################  ##########',
  '####################################',
];
const TILE = 32;

const outline = (...numbers: number[]): { polygon: { x: number; y: number }[] } => ({
  polygon: numbers.flatMap((x, i) => (i % 2 === 0 ? { x, y: numbers[i + 1] } : [])),
});
const crate = { width: 40, height: 40 };
const objects = [
  { name: 'Ramp', x: 384, y: 448, ...outline(0, 0, 128, -64, 128, 0) },
  { name: 'Crate', x: 200, y: 408, ...crate },
  { name: 'Leaning crate', x: 244, y: 392, rotation: 24, ...crate },
  { name: 'Boulder', x: 620, y: 336, width: 56, height: 56, ellipse: true },
  { name: 'Plank', x: 352, y: 288, width: 112, height: 10 },
  { name: 'Plank', x: 496, y: 240, width: 96, height: 10 },
  { name: 'Twisted ledge', x: 832, y: 280, ...outline(0, 0, 104, 0, 16, 28, 88, 28) },
  { name: 'Spawn', x: 112, y: 420, point: true },
];
const tiles = (name: string, isSet: (character: string, index: number) => boolean): object => ({
  type: 'tilelayer',
  name,
  width: ROWS[0].length,
  height: ROWS.length,
  data: Array.from(ROWS.join(''), (character, i) => Number(isSet(character, i))),
});

const map = JSON.stringify({
  type: 'map',
  orientation: 'orthogonal',
  width: ROWS[0].length,
  height: ROWS.length,
  tilewidth: TILE,
  tileheight: TILE,
  tilesets: [
    { firstgid: 1, name: 'blocks', tilewidth: TILE, tileheight: TILE, tilecount: 1, columns: 1, image: 'blocks.png' },
  ],
  layers: [
    tiles('Clouds', (_, i) => [42, 43, 44, 79, 80, 81, 82, 89, 90, 91].includes(i)),
    tiles('Ground', (character) => character === '#'),
    { type: 'objectgroup', name: 'Props', objects: objects.map((object, i) => ({ id: i + 1, ...object })) },
  ],
});

export const SAMPLE: FileSet = {
  paths: ['sample.tmj'],
  files: [new File([map], 'sample.tmj')],
  selectors: { layers: ['Ground', 'Props'] },
};
