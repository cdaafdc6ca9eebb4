// Runs every test, or those that the arguments pick, and ends with what was skipped and a count.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, install, root } from './prepare.js';

install();
build();

const report = join(root, 'test-results/report.json');
mkdirSync(join(root, 'test-results'), { recursive: true });
rmSync(report, { force: true });

const reporters = ['default', 'json', './scripts/skipReporter.js'].map((name) => `--reporter=${name}`);
const { status } = spawnSync(
  process.execPath,
  [
    'node_modules/vitest/vitest.mjs',
    'run',
    ...reporters,
    `--outputFile.json=${report}`,
    ...process.argv.slice(2),
  ],
  { cwd: root, stdio: 'inherit' },
);

const counts = JSON.parse(readFileSync(report, 'utf8'));
// A file that cannot load fails the run with no failed test in it.
const failed = Math.max(counts.numFailedTests, status === 0 ? 0 : 1);
const skipped = counts.numPendingTests > 0 ? `, ${counts.numPendingTests} skipped` : '';
console.log(`${counts.numPassedTests} passed, ${failed} failed${skipped}`);
process.exit(status ?? 1);
