import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { PEERS } from '../../src/formats/models/cad/peers.js';

test("the lab's server gives out the files of the STEP and IFC packages that a browser needs, and no others", async () => {
  const child = spawn(process.execPath, ['dist/cli/main.js', 'lab', '--port', '0']);
  onTestFinished(() => void child.kill());
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child.stderr, 'data')]);
  expect(String(output)).toContain('The lab is at');
  const [address] = /http:\S+/.exec(output);
  const statusOf = async (path: string) => (await fetch(`${address}assets/${path}`, { method: 'HEAD' })).status;
  for (const [name, { files }] of Object.entries(PEERS)) {
    const statuses = await Promise.all([...files, 'package.json'].map((file) => statusOf(`${name}/${file}`)));
    expect(statuses).toEqual([200, 200, 404]);
  }
});
