// Serves an Arena over TCP, as one JSON value a line. A client is sent `{ id }`, and then a snapshot every tick.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Arena } from './arena.js';

const LONGEST_LINE = 1000;
/** A client with this many bytes unread has stopped listening. */
const LONGEST_BACKLOG = 1e6;

/** Port 0 takes any that is free. */
export async function serve({ port = 0, ticksPerSecond = 30 } = {}) {
  const arena = new Arena();
  const clients = new Set();
  const server = createServer({ noDelay: true }, (socket) => {
    const id = arena.join();
    let unfinished = '';
    clients.add(socket);
    socket.setEncoding('utf8').write(`${JSON.stringify({ id })}\n`);
    socket.on('data', (text) => {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop();
      if (unfinished.length > LONGEST_LINE) socket.destroy();
      try {
        for (const line of lines) arena.steer(id, JSON.parse(line));
      } catch {
        socket.destroy();
      }
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      clients.delete(socket);
      arena.leave(id);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  const timer = setInterval(() => {
    arena.step();
    const line = `${JSON.stringify(arena.snapshot())}\n`;
    for (const socket of clients) {
      if (socket.writableLength > LONGEST_BACKLOG) socket.destroy();
      else socket.write(line);
    }
  }, 1000 / ticksPerSecond);

  return {
    port: server.address().port,
    close() {
      clearInterval(timer);
      for (const socket of clients) socket.destroy();
      server.close();
    },
  };
}
