import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build, install, root } from './prepare.js';

install();
build();

const args = [
  '--import',
  import.meta.resolve('tsx'),
  join(root, 'tests/bench/main.ts'),
  ...process.argv.slice(2),
];
process.exit(spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1);
