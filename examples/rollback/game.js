// Two players among crates, on ground that they can dig. All of the state is in the simulation.
import { box, capsule, circle, Collider, TileGrid } from 'oneshadow';
import { Body, Character, Simulation } from 'oneshadow/physics2d';

export const [COLUMNS, ROWS] = [20, 12];

export function createGame() {
  const simulation = new Simulation({ gravity: [0, -20] });
  const ground = new TileGrid({ id: 'ground', columns: COLUMNS, rows: ROWS, cellSize: 1 });
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) ground.set(column, row, row < 3 || column % (COLUMNS - 1) === 0);
  }
  simulation.add(ground);
  for (let i = 0; i < 12; i++) {
    const position = [7 + 2 * (i % 4), 3.5 + Math.floor(i / 4)];
    simulation.add(new Body(new Collider(i < 8 ? box(0.9, 0.9) : circle(0.4), { position }), { mass: 10 }));
  }
  for (const x of [3, 17]) {
    const collider = new Collider(capsule([0, -0.4], [0, 0.4], 0.35), { position: [x, 4] });
    simulation.add(new Character(collider, { mass: 80, up: [0, 1] }));
  }
  return simulation;
}

/** Plays one tick. Each player's input is `{ run: -1 | 0 | 1, fly, dig }`. */
export function tick(simulation, inputs) {
  const ground = simulation.get('ground').collider;
  simulation.characters.forEach((character, player) => {
    const { run, fly, dig } = inputs[player];
    const { x, y } = character.collider.position;
    const cell = ground.cellAt([x + run, y - 1]);
    if (dig && cell?.row > 0 && cell.column % (COLUMNS - 1) > 0) ground.set(cell.column, cell.row, false);
    character.move([(4 * run) / 60, (fly && y < ROWS - 2 ? 5 : -6) / 60]);
  });
  simulation.step(1 / 60);
}

/** FNV-1a of the whole state. */
export function hashOf(simulation) {
  const hash = simulation.snapshot().reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, '0');
}
