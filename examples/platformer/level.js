// The level. Soil is one grid that can be dug. Every other tile is a collider of its own: nothing catches on the seams.
import { box, circle, Collider, polygon, TileGrid } from 'oneshadow';

export const TILE = 16;
export const UP = { x: 0, y: -1 };

// % soil   C crate   # rock   < > ramps   _ kerb   = plank   ^ spikes   o coin   F flag   @ start   L lift   R raft
const MAP = `
########################################
#                                      #
#                                      #
# F        o                  o        #
#####  ==  ==  ####R       #######     #
#                                      #
#                                      #
#                                      #
#                                      #
#            o                         #
#          ====                        #
#                      o               #
#          ====                        #
#                                      #
#          <##>                o       #
# C @ __  <####>     #   #    ___      #
#%%%%#################^^^##########L   #
#%%%o###################################
########################################`;

const rows = MAP.trim().split('\n');
export const WIDTH = TILE * rows[0].length;
export const HEIGHT = TILE * rows.length;

const rectangle = (left, top, right, bottom) =>
  polygon([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]);

const KINDS = {
  '#': { kind: 'rock', shape: box(TILE, TILE) },
  '<': {
    kind: 'rock',
    shape: polygon([
      [-8, 8],
      [8, -8],
      [8, 8],
    ]),
  },
  '>': {
    kind: 'rock',
    shape: polygon([
      [-8, -8],
      [8, 8],
      [-8, 8],
    ]),
  },
  _: { kind: 'rock', shape: rectangle(-8, 4, 8, 8) },
  '=': { kind: 'plank', shape: rectangle(-8, -8, 8, -4), oneWay: UP },
  '^': {
    kind: 'spikes',
    shape: polygon([
      [-8, 8],
      [0, -2],
      [8, 8],
    ]),
    sensor: true,
  },
  o: { kind: 'coin', shape: circle(4), sensor: true },
  F: {
    kind: 'flag',
    shape: polygon([
      [-2, 8],
      [-2, -14],
      [10, -9],
      [0, -4],
      [0, 8],
    ]),
    sensor: true,
  },
  C: { kind: 'crate', shape: box(14, 14) },
  L: { kind: 'platform', shape: rectangle(-8, -8, 56, -4), oneWay: UP, travel: [0, -12 * TILE] },
  R: { kind: 'platform', shape: rectangle(-8, -8, 32, -4), travel: [5.5 * TILE, 0] },
};

/** The level's colliders, each with `{ kind, home, travel }` as its data, its soil, and where the hero starts. */
export function buildLevel() {
  const soil = new TileGrid({ columns: rows[0].length, rows: rows.length, cellSize: TILE, data: { kind: 'soil' } });
  const level = { colliders: [], soil, start: null };
  for (const [row, text] of rows.entries()) {
    for (const [column, letter] of [...text].entries()) {
      const position = [TILE * (column + 0.5), TILE * (row + 0.5)];
      if (letter === '@') level.start = position;
      if (letter === '%') soil.set(column, row, true);
      if (!KINDS[letter]) continue;
      const { kind, shape, travel, ...options } = KINDS[letter];
      const data = { kind, home: position, travel };
      level.colliders.push(new Collider(shape, { position, data, ...options }));
    }
  }
  return level;
}
