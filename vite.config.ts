import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path('src'),
  plugins: [react()],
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
