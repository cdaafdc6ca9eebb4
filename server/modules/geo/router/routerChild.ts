import { Actor } from '@valhallajs/valhallajs';
import type { ValhallaQuestion } from '../travel/valhalla.ts';
import { routerConfig } from './config.ts';

export type Request = { id: number } & Pick<ValhallaQuestion<unknown>, 'action' | 'body'>;
export type Reply = { id: number; answer?: unknown; error?: string };

// A search under way would hold up an orderly exit.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

let actor: Actor;

async function answer({ id, action, body }: Request): Promise<Reply> {
  try {
    return { id, answer: await (action === 'route' ? actor.route(body) : actor.matrix(body)) };
  } catch (error) {
    return { id, error: (error as Error).message };
  }
}

process.on('message', async (message: Request | { tiles: string }) => {
  if ('tiles' in message) actor = new Actor(routerConfig(message.tiles));
  else process.send?.(await answer(message));
});
