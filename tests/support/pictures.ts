import { readFileSync } from 'node:fs';

export const PNG = readFileSync(new URL('../../src/public/driver-192.png', import.meta.url));
