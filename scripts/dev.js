// The demo from source. Vite serves the pages with hot reload, and passes the rest to a server that restarts on a change.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { install, root } from './prepare.js';

install();

const port = Number(process.env.PORT ?? 3000);
const serve = [
  'serve',
  '--demo',
  '--history-days',
  '0',
  '--port',
  String(port + 1),
  ...process.argv.slice(2),
];
const watch = [
  'node_modules/tsx/dist/cli.mjs',
  'watch',
  '--clear-screen=false',
  '--include',
  'i18n/*/*.json',
];
const server = spawn(process.execPath, [...watch, 'server/cli/main.ts', ...serve], {
  cwd: root,
  stdio: ['ignore', 'inherit', 'inherit'],
  env: { ...process.env, WAYBILL_PUBLIC_URL: `http://127.0.0.1:${port}` },
});
process.on('exit', () => server.kill());

/** Each of an app's addresses opens its one page. */
const pages = {
  name: 'pages',
  configureServer({ middlewares }) {
    middlewares.use((request, _reply, next) => {
      const [, first] = request.url.split(/[/?]/);
      if (request.headers.accept?.includes('text/html') && !['api', 't'].includes(first))
        request.url = `/${['driver', 'track'].includes(first) ? first : 'admin'}/index.html`;
      next();
    });
  },
};

const { createServer } = await import('vite');
const proxy = { '^/(api/|t/|graphql|healthz)': { target: `http://127.0.0.1:${port + 1}`, ws: true } };
const vite = await createServer({
  configFile: join(root, 'vite.config.ts'),
  plugins: [pages],
  server: { host: '127.0.0.1', port, strictPort: true, proxy },
});
await vite.listen();
