import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { memoize } from '../../../../domain/collections/memoize.ts';

export const tileBuilder = (): string =>
  join(
    dirname(createRequire(import.meta.url).resolve('@valhallajs/valhallajs')),
    process.platform,
    process.arch,
    'valhalla_build_tiles',
  );

/** Valhalla's package has programs for Linux with glibc, on x64 and arm64, and for macOS on arm64. */
export const hasRouter = memoize((): boolean => spawnSync(tileBuilder(), ['--version']).status === 0);
