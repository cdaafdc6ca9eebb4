import { once } from 'node:events';
import { type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import type { LostSecret } from '../../../../domain/platform/health.ts';
import { describeLostSecret } from '../../../../domain/platform/lostSecrets.ts';
import { backUpInTurn } from '../../../db/backup/inTurn.ts';
import { writeBackup } from '../../../db/backup/writeBackup.ts';
import { createBus } from '../../../db/bus.ts';
import type { Answer } from '../../../db/embedded/folderLock.ts';
import { connectToHolder } from '../../../db/embedded/folderLock.ts';
import type { StoreLocation } from '../../../db/location.ts';
import { refuseWhileServed } from '../../../db/postgres.ts';
import { openStore } from '../../../db/store.ts';
import { log } from '../../../runtime/log.ts';
import { unlockAccount } from '../../firm/sessions/passwordReset.ts';
import { forgetSecrets } from '../../platform/secrets/forgetSecrets.ts';
import { describeFailure, translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';

/** What the command line can ask of the store. Each takes one argument, and gives the text to print. */
const STORE_COMMANDS = {
  'reset-password': (app: App, email: string): Promise<string> =>
    transact(app, null, (work) => unlockAccount(work, email)),
  'forget-secrets': async ({ db, location }: App): Promise<string> =>
    listLostSecrets(await forgetSecrets(db, location)),
};
type StoreCommand = keyof typeof STORE_COMMANDS;

export const listLostSecrets = (lost: readonly LostSecret[]): string =>
  lost
    .map((secret) => `- ${describeLostSecret(secret, (key, params) => translate('en', key, params))}`)
    .join('\n');

/** The server reads its own store, and stops and tidies up as soon as the command goes away. */
function sendBackup({ db, location }: App, response: ServerResponse, stopping: AbortSignal): Promise<void> {
  const hangUp = new AbortController();
  response.once('close', () => response.writableFinished || hangUp.abort());
  const signal = AbortSignal.any([stopping, hangUp.signal]);
  // The command is told that it is done only once the snapshot has gone.
  const out = new PassThrough();
  out.pipe(response, { end: false });
  return backUpInTurn(db, location, signal, (source) => writeBackup(source, out, { location, signal })).then(
    async () => {
      await finished(out, { signal });
      response.end();
    },
  );
}

/** The running server's side. Only the folder's owner can reach the socket that this answers on. */
export function answerStoreCommands(app: App, stopping: AbortSignal): Answer {
  return async (incoming, response) => {
    const command = incoming.url?.slice(1);
    try {
      const argument = await text(incoming);
      if (command === 'backup') await sendBackup(app, response, stopping);
      else response.end(await STORE_COMMANDS[command as StoreCommand](app, argument));
    } catch (error) {
      if (!response.headersSent) return void response.writeHead(400).end(describeFailure(error));
      log.warn({ err: error }, 'A backup for the command line was broken off');
      response.destroy();
    }
  };
}

export async function askServer(
  socket: Socket,
  command: StoreCommand | 'backup',
  argument: string,
  signal?: AbortSignal,
): Promise<IncomingMessage> {
  const asking = request({ method: 'POST', path: `/${command}`, createConnection: () => socket, signal });
  const [response] = (await once(asking.on('error', () => undefined).end(argument), 'response')) as [
    IncomingMessage,
  ];
  if (response.statusCode !== 200) throw new Error(await text(response));
  return response;
}

/** Goes through the running server if one holds the embedded store, and otherwise opens the store itself. */
export async function runStoreCommand(
  where: StoreLocation & { publicUrl: string },
  command: StoreCommand,
  argument: string,
): Promise<string> {
  const holder = where.databaseUrl ? undefined : await connectToHolder(where.dataDir);
  if (holder) return text(await askServer(holder, command, argument));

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
