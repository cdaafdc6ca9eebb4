// Makes an empty embedded store, which has its name only once it is whole.
import { renameSync } from 'node:fs';

const [folder] = process.argv.slice(2);
const { openStore } = await import(new URL('../../dist/server/db/store.js', import.meta.url).href);
await (await openStore({ dataDir: `${folder}.new` })).close();
renameSync(`${folder}.new`, folder);
