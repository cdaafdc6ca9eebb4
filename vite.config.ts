import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** The server sends these copies to any browser that takes them. */
const gzipCopies: Plugin = {
  name: 'gzip-copies',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css)$/.test(each)))
      writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`)));
  },
};

export default defineConfig({
  root: path('src'),
  plugins: [react(), gzipCopies],
  build: {
    outDir: path('dist/web'),
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    // Each folder of `src` with an HTML page is an app of its own.
    rolldownOptions: { input: globPages() },
  },
});

function globPages(): string[] {
  return readdirSync(path('src'))
    .map((folder) => path(`src/${folder}/index.html`))
    .filter((page) => existsSync(page));
}
