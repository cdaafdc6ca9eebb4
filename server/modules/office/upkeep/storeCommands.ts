import { once } from 'node:events';
import { type IncomingMessage, type RequestListener, request } from 'node:http';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { createBus } from '../../../db/bus.ts';
import type { StoreLocation } from '../../../db/connectStore.ts';
import { connectToHolder } from '../../../db/embedded/folderLock.ts';
import { takeSnapshot } from '../../../db/embedded/snapshot.ts';
import { refuseWhileServed } from '../../../db/postgres.ts';
import { openStore } from '../../../db/store.ts';
import { unlockAccount } from '../../firm/sessions/passwordReset.ts';
import { forgetSecrets } from '../../platform/secrets/forgetSecrets.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';

/** What the command line can ask of the store. Each takes one argument, and gives the text to print. */
const STORE_COMMANDS = {
  'reset-password': (app: App, email: string): Promise<string> =>
    transact(app, null, (work) => unlockAccount(work, email)),
  'forget-secrets': (app: App): Promise<string> => transact(app, null, forgetSecrets).then(() => ''),
  snapshot: ({ db, location }: App): Promise<string> => takeSnapshot(db, location.dataDir),
};
type StoreCommand = keyof typeof STORE_COMMANDS;

/** The running server's side. Only the folder's owner can reach the socket that this answers on. */
export function answerStoreCommands(app: App): RequestListener {
  return async (incoming, response) => {
    try {
      response.end(await STORE_COMMANDS[incoming.url?.slice(1) as StoreCommand](app, await text(incoming)));
    } catch (error) {
      response.writeHead(400).end(describeFailure(error));
    }
  };
}

export async function askServer(socket: Socket, command: StoreCommand, argument = ''): Promise<string> {
  const asking = request({ method: 'POST', path: `/${command}`, createConnection: () => socket }).end(
    argument,
  );
  const [response] = (await once(asking, 'response')) as [IncomingMessage];
  const answer = await text(response);
  if (response.statusCode !== 200) throw new Error(answer);
  return answer;
}

/** Goes through the running server if one holds the embedded store, and otherwise opens the store itself. */
export async function runStoreCommand(
  where: StoreLocation & { publicUrl: string },
  command: StoreCommand,
  argument: string,
): Promise<string> {
  const holder = where.databaseUrl ? undefined : await connectToHolder(where.dataDir);
  if (holder) return askServer(holder, command, argument);

  const store = await openStore(where);
  try {
    // A server that runs on could not open the new key.
    if (command === 'forget-secrets' && where.databaseUrl) await refuseWhileServed(store.db);
    const clock = (): string => new Date().toISOString();
    const app = {
      db: store.db,
      location: where,
      bus: await createBus(store),
      clock,
      publicUrl: where.publicUrl,
    };
    return await STORE_COMMANDS[command](app, argument);
  } finally {
    await store.close();
  }
}
