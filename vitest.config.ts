import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Long enough that no test depends on the machine's speed. */
const limits = { testTimeout: 60_000, hookTimeout: 120_000, expect: { poll: { timeout: 20_000 } } };

const dist = fileURLToPath(new URL('dist', import.meta.url));

const resolve = {
  alias: [
    // Vite would pick graphql's ES build, and the libraries that Node loads would then hold a second copy.
    { find: /^graphql$/, replacement: 'graphql/index.js' },
    // The built server is what firms run, and neither it nor its threads have to be compiled on the way in.
    { find: /^(?:\.\.\/)+((?:server|domain)\/.*)\.ts$/, replacement: `${dist}/$1.js` },
  ],
};

/** Node loads the built server itself, without Vite between. */
const server = { deps: { external: [/\/dist\/(server|domain)\//] } };

const setupFiles = ['tests/support/checkReplies.ts'];

/** One set of API tests, run on each store. Files share a process, as loading the server is the slow part. */
const apiOn = (store: string) => ({
  resolve,
  test: {
    ...limits,
    server,
    name: store,
    include: ['tests/api/**/*.test.ts'],
    setupFiles,
    env: { TEST_STORE: store },
    isolate: false,
  },
});

/** Slow for their size. Left until last, they would keep one core waiting for the other. */
const START_EARLY = /tests\/(ui\/|api\/whole\/fuzz)/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    const projects = [...new Set(['ui', ...sorted.map(({ project }) => project.name)])];
    const rank = ({ project, moduleId }: TestSpecification): number =>
      2 * projects.indexOf(project.name) - Number(START_EARLY.test(moduleId));
    return sorted.sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: SlowFirst },
    globalSetup: 'tests/support/globalSetup.ts',
    maxWorkers: 2,
    projects: [
      {
        resolve,
        test: { ...limits, server, name: 'domain', include: ['tests/domain/**/*.test.ts'], isolate: false },
      },
      apiOn('embedded'),
      apiOn('postgres'),
      {
        // Its CommonJS build would give react-admin a second copy of the router, and so a router of its own.
        resolve: {
          alias: {
            'react-router-dom': fileURLToPath(
              new URL('node_modules/react-router-dom/dist/index.mjs', import.meta.url),
            ),
          },
        },
        test: {
          ...limits,
          name: 'ui',
          include: ['tests/ui/**/*.test.{ts,tsx}'],
          environment: 'jsdom',
          server: { deps: { inline: [/react-admin/, /react-router/, /\/ra-/] } },
        },
      },
      {
        resolve,
        test: {
          ...limits,
          server,
          name: 'e2e',
          include: ['tests/e2e/**/*.test.ts'],
          setupFiles,
          testTimeout: 180_000,
          isolate: false,
        },
      },
    ],
  },
});
