// The server says what the inputs of each tick were. A client does not wait for that: it guesses, and rolls back if it was wrong.
import { Simulation } from 'oneshadow/physics2d';
import { createGame, tick } from './game.js';

const IDLE = { run: 0, fly: false, dig: false };
const isSame = (a, b) => a.run === b.run && a.fly === b.fly && a.dig === b.dig;

export class Server {
  simulation = createGame();
  /** Each player's inputs that have yet to be played. */
  queues = [[], []];

  constructor(broadcast) {
    this.broadcast = broadcast;
  }

  receive(player, input) {
    this.queues[player].push(input);
    if (this.queues.some((queue) => queue.length === 0)) return;
    const inputs = this.queues.map((queue) => queue.shift());
    tick(this.simulation, inputs);
    this.broadcast(inputs);
  }
}

export class Client {
  /** The ticks that the server has yet to confirm: the snapshot before each, and the inputs that it was played with. */
  guesses = [];
  confirmed = [IDLE, IDLE];
  rollbacks = 0;

  constructor(player, save, send) {
    Object.assign(this, { player, send, simulation: Simulation.load(save) });
  }

  play(input) {
    this.send(input);
    this.guess(input);
  }

  /** The other player is taken to go on as before. */
  guess(input) {
    const inputs = this.confirmed.with(this.player, input);
    this.guesses.push({ snapshot: this.simulation.snapshot(), inputs });
    tick(this.simulation, inputs);
  }

  receive(inputs) {
    const oldest = this.guesses.shift();
    this.confirmed = inputs;
    if (inputs.every((input, player) => isSame(input, oldest.inputs[player]))) return;
    this.rollbacks++;
    this.simulation.restore(oldest.snapshot);
    tick(this.simulation, inputs);
    for (const later of this.guesses.splice(0)) this.guess(later.inputs[this.player]);
  }
}

/** A server and two clients, joined by wires that hold each message for a number of frames. */
export class Match {
  frame = 0;
  inFlight = [];

  constructor(delays = [4, 9]) {
    const wire = (player, deliver) => this.inFlight.push({ due: this.frame + delays[player], deliver });
    this.server = new Server((inputs) => this.clients.forEach((client, i) => wire(i, () => client.receive(inputs))));
    const save = this.server.simulation.save();
    this.clients = [0, 1].map((i) => new Client(i, save, (input) => wire(i, () => this.server.receive(i, input))));
  }

  /** With no inputs, it only lets messages arrive. */
  advance(inputs = []) {
    this.frame++;
    const due = this.inFlight.filter((message) => message.due <= this.frame);
    this.inFlight = this.inFlight.filter((message) => message.due > this.frame);
    for (const { deliver } of due) deliver();
    inputs.forEach((input, player) => this.clients[player].play(input));
  }
}

/** What a player does when nobody is at the keys. */
export function botInput(player, frame) {
  const phase = frame + 45 * player;
  return { run: (phase % 300 < 210 ? 1 : -1) * (player ? -1 : 1), fly: phase % 130 > 105, dig: phase % 170 > 160 };
}
