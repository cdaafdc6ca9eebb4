import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { email, password } from '../../domain/entities/fields.ts';
import type { App } from '../app.ts';
import { welcomeFirstAdmin } from '../modules/sessions/firstAdmin.ts';
import { parse } from '../validation.ts';
import { transact } from '../work.ts';
import { DEFAULT_PORT, dataOption, publicUrl, storeLocation, wholeNumber } from './options.ts';

interface ServeFlags {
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

async function serve({ port, host, data }: ServeFlags): Promise<void> {
  const admin = adminFromEnvironment();
  let setupLink: string | null = null;
  const beforeReady = async (app: App): Promise<void> => {
    setupLink = await transact(app, null, (work) => welcomeFirstAdmin(work, admin));
  };

  // Loaded here, so that the other commands start without the whole server.
  const { startServer } = await import('../startServer.ts');
  const server = await startServer({
    ...storeLocation(data),
    port,
    host,
    publicUrl: publicUrl(),
    webRoot: WEB_ROOT,
    beforeReady,
  });
  closeOnSignal(server.close);
  console.log(`Waybill is ready at ${server.app.publicUrl}`);
  if (setupLink) console.log(`Open this link to make the first admin. It works once:\n${setupLink}`);
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('Serve the console, the APIs and tracking on one port.')
    .addOption(
      new Option('--port <port>', 'the port to listen on')
        .env('PORT')
        .argParser(wholeNumber(0, 65_535))
        .default(DEFAULT_PORT),
    )
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .addOption(dataOption())
    .action(serve);
}
