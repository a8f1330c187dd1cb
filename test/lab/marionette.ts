// Drives the system's Firefox through Marionette, its own protocol for WebDriver commands. Playwright needs a build of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';

const SETTINGS = { 'marionette.port': 0, 'network.dns.disabled': true };

export async function launchFirefox(executable: string) {
  const profile = mkdtempSync(join(tmpdir(), 'oneshadow-firefox-'));
  const lines = Object.entries(SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const browser = spawn(executable, ['--headless', '--no-remote', '--marionette', '--profile', profile], {
    env: { ...process.env, HOME: profile },
    stdio: 'ignore',
    timeout: 250_000,
  });
  const closed = once(browser, 'exit');
  const readPort = () => JSON.parse(readFileSync(join(profile, 'MarionetteActivePort'), 'utf8'));
  const socket = connect(await vi.waitFor(readPort, { timeout: 120_000 }), '127.0.0.1');

  // A message is its length in bytes, a colon, and JSON. The first is a greeting, and the rest answer commands in turn.
  let received = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    received = Buffer.concat([received, chunk]);
    const start = received.indexOf(':') + 1;
    if (start === 0 || received.length < start + parseInt(received.toString('latin1', 0, start))) return;
    socket.emit('message', JSON.parse(received.toString('utf8', start)));
    received = Buffer.alloc(0);
  });
  await once(socket, 'message');

  async function send(command: string, parameters = {}) {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [[, , error, result]] = await once(socket, 'message');
    if (error) throw new Error(`${command}: ${error.message}`);
    return result.value;
  }
  await send('NewSession', { timeouts: { implicit: 60_000 } });
  await send('SetWindowRect', { width: 1280, height: 1000 });
  return {
    send,
    async close() {
      socket.destroy();
      browser.kill();
      await closed;
      rmSync(profile, { recursive: true, maxRetries: 10 });
    },
  };
}
