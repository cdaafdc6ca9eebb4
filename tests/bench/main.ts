// Each file beside this one is a benchmark. Its default export takes the remaining arguments.
import { readdirSync } from 'node:fs';

const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && file !== 'main.ts')
  .map((file) => file.slice(0, -3));
const [name, ...args] = process.argv.slice(2);

try {
  if (!names.includes(name)) throw new Error(`Name a benchmark: ${names.join(', ')}.`);
  await (await import(`./${name}.ts`)).default(args);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(1);
}
