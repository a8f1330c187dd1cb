// What `npm start` runs: checks the reference scene, prints its ledger, and says what to try next.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const scene = 'examples/reference.json';

function run(...words) {
  console.log(`$ npx oneshadow ${words.join(' ')}`);
  const { status } = spawnSync(process.execPath, ['dist/cli/main.js', ...words], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  console.log();
}

run('check', scene, '--clearance', '20');
run('explain', scene, 'A', 'B');
console.log(`Try next:
  npm run lab
      drag these two shapes in a browser, and watch the ledger change
  npx oneshadow check examples/level.tmx --svg level.svg
      check a small Tiled map and draw it; then try a level or a model of your own
  npx oneshadow explain ${scene} A B
      again, after moving B from x = 68 to x = 35 in that file`);
