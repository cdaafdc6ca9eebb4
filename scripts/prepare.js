// Brings a checkout up to date. Plain JavaScript with no dependencies: it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const SOURCE_FOLDERS = ['domain', 'server', 'src', 'resources', 'dataProviders', 'i18n'];
const BUILD_FILES = ['package.json', 'package-lock.json', 'vite.config.ts', 'tsconfig.build.json'];

/** Output goes to stderr, so that a command's stdout holds its result alone. */
function run(command, args) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const path of paths) {
    const file = join(root, path);
    if (statSync(file).isFile()) hash.update(path).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function unlessCurrent(stamp, inputs, step) {
  const file = join(root, stamp);
  const wanted = fingerprint(inputs);
  if (existsSync(file) && readFileSync(file, 'utf8') === wanted) return;
  step();
  writeFileSync(file, wanted);
}

export function install() {
  unlessCurrent('node_modules/.installed', ['package-lock.json'], () => {
    console.error('Installing packages…');
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
  });
}

export function build() {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
  );
  unlessCurrent('dist/.built', [...sources.sort(), ...BUILD_FILES], () => {
    console.error('Building…');
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    run(process.execPath, ['node_modules/typescript-native/bin/tsc', '-p', 'tsconfig.build.json']);
    run(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--logLevel', 'warn']);
    cpSync(join(root, 'i18n'), join(root, 'dist/i18n'), {
      recursive: true,
      filter: (path) => !path.endsWith('.ts'),
    });
    chmodSync(join(root, 'dist/server/cli/main.js'), 0o755);
  });
}
