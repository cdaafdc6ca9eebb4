import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { email, password } from '../../domain/entities/fields.ts';
import type { DemoOptions } from '../demo/startDemo.ts';
import { welcomeFirstAdmin } from '../modules/firm/sessions/firstAdmin.ts';
import { parse } from '../modules/platform/refusals/validation.ts';
import type { App } from '../modules/platform/work/app.ts';
import { transact } from '../modules/platform/work/work.ts';
import { limitHeapGrowth } from '../runtime/heap.ts';
import type { ServerOptions } from '../start/startServer.ts';
import { DEFAULT_PORT, dataOption, publicUrl, storeLocation, wholeNumber } from './options.ts';

interface ServeFlags extends DemoOptions {
  demo?: boolean;
  port: number;
  host: string;
  data: string;
}

const WEB_ROOT = fileURLToPath(new URL('../../web', import.meta.url));

function adminFromEnvironment(): Parameters<typeof welcomeFirstAdmin>[1] {
  const { WAYBILL_ADMIN_EMAIL, WAYBILL_ADMIN_PASSWORD } = process.env;
  if (!WAYBILL_ADMIN_EMAIL && !WAYBILL_ADMIN_PASSWORD) return undefined;
  const secret = parse(password(), WAYBILL_ADMIN_PASSWORD, { field: 'WAYBILL_ADMIN_PASSWORD' });
  return {
    first_name: 'Waybill',
    last_name: 'Admin',
    email: parse(email(), WAYBILL_ADMIN_EMAIL, { field: 'WAYBILL_ADMIN_EMAIL' }),
    password: secret,
    password_confirmation: secret,
  };
}

function closeOnSignal(close: () => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => close().then(() => process.exit(0)));
}

async function serveDemo(options: ServerOptions, flags: DemoOptions): Promise<void> {
  const admin = adminFromEnvironment();
  const beforeReady = async (app: App): Promise<void> => {
    if (admin) await transact(app, null, (work) => welcomeFirstAdmin(work, admin));
  };

  const { startDemo } = await import('../demo/startDemo.ts');
  const demo = await startDemo({ ...options, beforeReady }, flags);
  closeOnSignal(demo.close);
  console.log(`Waybill is ready at ${demo.app.publicUrl}`);
  console.log(`This is a demo in ${demo.town.name}, with ${flags.drivers} simulated drivers. Sign in as:`);
  for (const { role, email, password } of demo.logins)
    console.log(`  ${role.padEnd(12)}${email.padEnd(30)}${password}`);
}

async function serveFirm(options: ServerOptions): Promise<void> {
  const admin = adminFromEnvironment();
  let setupLink: string | null = null;
  const beforeReady = async (app: App): Promise<void> => {
    setupLink = await transact(app, null, (work) => welcomeFirstAdmin(work, admin));
  };

  // Loaded here, so that the other commands start without the whole server.
  const { startServer } = await import('../start/startServer.ts');
  const server = await startServer({ ...options, beforeReady });
  closeOnSignal(server.close);
  console.log(`Waybill is ready at ${server.app.publicUrl}`);
  if (server.url !== server.app.publicUrl) console.log(`It listens on ${server.url}`);
  const { secretsHealth } = await import('../modules/platform/secrets/keyCopy.ts');
  const { key_file, saved, lost } = await secretsHealth(server.app);
  if (!saved) console.error(`Save a copy of ${key_file}, apart from the backups. It opens their secrets.`);
  if (lost.length > 0)
    console.error(`Secrets to enter again, listed under Health in the console: ${lost.length}`);
  if (setupLink) console.log(`Open this link to make the first admin. It works once:\n${setupLink}`);
}

const demoOptions = (): Option[] => [
  new Option(
    '--city <dir>',
    'demo: a folder with addresses.csv, shops.csv, basemap.geojson and, for roads, an .osm.pbf',
  ),
  new Option('--drivers <count>', 'demo: how many drivers are simulated')
    .argParser(wholeNumber(0, 500))
    .default(20),
  new Option('--orders-per-hour <count>', 'demo: how many orders come in')
    .argParser(wholeNumber(0, 36_000))
    .default(180),
  new Option('--history-days <count>', 'demo: how many past days are filled in')
    .argParser(wholeNumber(0, 365))
    .default(28),
  new Option('--speed <times>', 'demo: how many times faster than life drivers are')
    .argParser(wholeNumber(1, 100))
    .default(3),
];

function serve({ port, host, data, demo, ...flags }: ServeFlags, command: Command): Promise<void> {
  limitHeapGrowth();
  const options = { dataDir: data, port, host, publicUrl: publicUrl(), webRoot: WEB_ROOT };
  if (demo) return serveDemo(options, flags);
  const stray = demoOptions().find(
    (option) => command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (stray) throw new Error(`${stray.long} works only with --demo.`);
  return serveFirm({ ...options, ...storeLocation(data) });
}

export function serveCommand(): Command {
  const command = new Command('serve')
    .description('Serve the console, the APIs and tracking on one port.')
    .addOption(
      new Option('--port <port>', 'the port to listen on')
        .env('PORT')
        .argParser(wholeNumber(0, 65_535))
        .default(DEFAULT_PORT),
    )
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .addOption(dataOption())
    .option('--demo', 'run a simulated firm, in a store of its own')
    .action(serve);
  for (const option of demoOptions()) command.addOption(option);
  return command;
}
