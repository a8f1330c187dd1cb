// node examples/server/main.js         two clients play a short match on a server of their own
// node examples/server/main.js PORT    serves on that port of this machine until stopped
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { serve } from './server.js';

const server = await serve(process.argv[2] ? { port: Number(process.argv[2]) } : { ticksPerSecond: 120 });

async function join() {
  const socket = connect(server.port, '127.0.0.1');
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const read = async () => JSON.parse((await lines.next()).value);
  const { id } = await read();
  return {
    socket,
    /** Sends an input, and returns this player's state once it passes a test, or after 60 ticks. */
    async play(input, isDone = () => false) {
      socket.write(`${JSON.stringify(input)}\n`);
      for (let ticks = 0; ; ticks++) {
        const self = (await read()).players.find((player) => player.id === id);
        if (isDone(self) || ticks === 60) return self;
      }
    },
  };
}

if (process.argv[2]) {
  console.log(`Listening on 127.0.0.1:${server.port}. Send lines such as {"run": [1, 0], "aim": [0, 1]}`);
} else {
  const [west, east] = [await join(), await join()];
  const { score } = await west.play({ aim: [1, 0] });
  console.log(`West fires at East through a wall 2 cm thick, at 15 m a tick. Hits: ${score}`);
  const { x } = await west.play({ run: [1e9, 0] }, (self) => self.x > -0.52);
  console.log(`West asks to run a billion times too fast, and is stopped by that wall at x = ${x.toFixed(2)}`);
  await west.play({ run: [1, 1] }, (self) => self.x > 0);
  // Aim from where it really comes to a stop, since the input takes a while to arrive.
  const from = await west.play({});
  const after = await west.play({ aim: [8 - from.x, -from.y] }, (self) => self.score > 0);
  console.log(`West slides round the end of the wall and fires again. Hits: ${after.score}`);
  for (const { socket } of [west, east]) socket.destroy();
  server.close();
}
