import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type Rolldown } from 'vite';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** The server sends these copies to any browser that takes them. */
const gzipCopies: Plugin = {
  name: 'gzip-copies',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css)$/.test(each)))
      writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`)));
  },
};

/** The names, or beginnings of names, of the errors that a page words by itself. */
function errorsNamedByPages(): string[] {
  return ['src', 'resources', 'dataProviders']
    .flatMap((folder) => readdirSync(path(folder), { recursive: true, withFileTypes: true }))
    .filter(({ name }) => /\.tsx?$/.test(name))
    .flatMap(
      ({ parentPath, name }) =>
        readFileSync(`${parentPath}/${name}`, 'utf8').match(/(?<=['"`])errors\.[\w.]+/g) ?? [],
    );
}

/** The server words nearly all errors, so the browser need not fetch their texts. */
function withoutServerTexts(): Plugin {
  const named = errorsNamedByPages();
  const isShown = (key: string): boolean =>
    !key.startsWith('errors.') || named.some((name) => key.startsWith(name));
  return {
    name: 'without-server-texts',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: /\/i18n\/.+\.json$/ },
      handler: (code) =>
        JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(code)).filter(([key]) => isShown(key)))),
    },
  };
}

const WORKER = 'driver-worker.js';

/** A chunk with all that it may load, now or later. */
function filesOf(bundle: Rolldown.OutputBundle, name: string, found = new Set<string>()): Set<string> {
  const chunk = bundle[name];
  if (found.has(name) || !chunk) return found;
  found.add(name);
  if (chunk.type === 'asset') return found;
  const { importedCss = [], importedAssets = [] } = chunk.viteMetadata ?? {};
  for (const next of [...chunk.imports, ...chunk.dynamicImports, ...importedCss, ...importedAssets])
    filesOf(bundle, next, found);
  return found;
}

/** Builds the driver app's service worker, with the list of the files that it must keep for when there is no signal. */
const driverWorker: Plugin = {
  name: 'driver-worker',
  apply: 'build',
  buildStart() {
    this.emitFile({ type: 'chunk', id: path('src/driver/serviceWorker.ts'), fileName: WORKER });
  },
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      const entry = Object.values(bundle).find(
        (file) => file.type === 'chunk' && file.facadeModuleId === path('src/driver/index.html'),
      );
      const worker = bundle[WORKER];
      if (!entry || worker?.type !== 'chunk')
        throw new Error('The driver app or its service worker is not in the bundle');
      const files = [...filesOf(bundle, entry.fileName)].map((name) => `/${name}`);
      worker.code = `self.APP_FILES=${JSON.stringify(files)};${worker.code}`;
    },
  },
};

/** The libraries that the console starts with come as one file, and not in the dozens of pieces that its pages share. */
const STARTING_GROUPS: Rolldown.CodeSplittingGroup[] = [
  { name: 'react', test: /node_modules\/(react|react-dom|scheduler)\//, priority: 1 },
  { name: 'console', test: /node_modules\/(@mui|ra-[^/]+|react-router[^/]*)\//, tags: ['$initial'] },
];

export default defineConfig({
  root: path('src'),
  plugins: [react(), withoutServerTexts(), driverWorker, gzipCopies],
  build: {
    outDir: path('dist/web'),
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    // Each folder of `src` with an HTML page is an app of its own.
    rolldownOptions: { input: globPages(), output: { codeSplitting: { groups: STARTING_GROUPS } } },
  },
});

function globPages(): string[] {
  return readdirSync(path('src'))
    .map((folder) => path(`src/${folder}/index.html`))
    .filter((page) => existsSync(page));
}
