// npm run bench [-- NAME-PREFIX...]
// Each file in workloads/ is a script that reports through kit.js. It gets a process of its own, so that what one
// workload taught the compiler cannot help or hurt the next.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = new URL('workloads/', import.meta.url);
const all = readdirSync(folder).map((file) => basename(file, '.js'));
const prefixes = process.argv.slice(2);
const chosen = all.filter((name) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix)));
if (chosen.length === 0) {
  console.error(`No workload starts with ${prefixes.join(' or ')}. There are: ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node} on ${cpus().length} x ${cpus()[0].model}`);
const short = chosen.filter((name) => {
  console.log(`\n== ${name}`);
  const script = fileURLToPath(new URL(`${name}.js`, folder));
  const flags = ['--expose-gc', '--max-old-space-size=8192'];
  return spawnSync(process.execPath, [...flags, script], { stdio: 'inherit' }).status !== 0;
});
console.log(short.length ? `\nShort of a target: ${short.join(', ')}` : '\nEvery target met');
process.exitCode = short.length ? 1 : 0;
