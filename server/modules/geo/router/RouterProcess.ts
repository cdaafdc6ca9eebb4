import type { ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import pLimit from 'p-limit';
import { elapsed } from '../../../runtime/elapsed.ts';
import { log } from '../../../runtime/log.ts';
import { startChild } from '../../../runtime/startChild.ts';
import { RouterDown } from '../travel/router.ts';
import { NO_WAY, type ValhallaLink, type ValhallaQuestion } from '../travel/valhalla.ts';
import type { Reply } from './routerChild.ts';

/** Each has its own copy of the graph. Tables take all but one, which so is always free for a price. */
const THREADS = 3;
/** It doubles while the process keeps dying young. */
const RESTART_MS = { first: 100, longest: 30_000 };

/** Valhalla on one map, in a process of its own, so that its crash is never the server's. */
export class RouterProcess implements ValhallaLink {
  /** A search from one source finds any number of targets. */
  readonly block = { sources: 20, targets: 2500 };
  private child?: ChildProcess;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private readonly tables = pLimit(THREADS - 1);
  private asked = 0;
  private answered = 0;
  private restartMs = RESTART_MS.first;
  private restart?: NodeJS.Timeout;
  private isClosed = false;

  constructor(private readonly tiles: string) {
    this.start();
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  private start(): void {
    const began = elapsed();
    this.child = startChild(
      import.meta.url,
      'routerChild',
      { tiles: this.tiles },
      { UV_THREADPOOL_SIZE: `${THREADS}` },
    );
    this.child.on('message', (reply: Reply) => {
      this.answered++;
      this.waiting.get(reply.id)?.(reply);
    });
    this.child.on('close', (code, signal) => {
      this.child = undefined;
      const error = this.isClosed ? 'its map was replaced or removed' : `it ended (${signal ?? code})`;
      for (const [id, settle] of this.waiting) settle({ id, error });
      if (this.isClosed) return;
      log.warn({ code, signal }, 'The road router ended, and is started again');
      const wasSteady = elapsed() - began > RESTART_MS.longest;
      this.restartMs = wasSteady ? RESTART_MS.first : Math.min(2 * this.restartMs, RESTART_MS.longest);
      this.restart = setTimeout(() => this.start(), this.restartMs);
    });
  }

  private send({ action, body, timeout, signal }: ValhallaQuestion<unknown>): Promise<Reply> {
    signal?.throwIfAborted();
    const { child, answered } = this;
    const id = this.asked++;
    if (!child) return Promise.resolve({ id, error: 'it is starting again' });
    return new Promise((resolve) => {
      const settle = (reply: Reply): void => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(reply);
      };
      const timer = setTimeout(() => {
        // It has answered nobody meanwhile, so it is stuck and not busy.
        if (this.answered === answered) child.kill('SIGKILL');
        settle({ id, error: 'ETIMEDOUT' });
      }, timeout);
      this.waiting.set(id, settle);
      child.send({ id, action, body });
    });
  }

  async ask<T>(question: ValhallaQuestion<T>): Promise<T | null> {
    const send = (): Promise<Reply> => this.send(question);
    const { answer, error } = await (question.action === 'route' ? send() : this.tables(send));
    question.signal?.throwIfAborted();
    // With its files gone it would find no way, or a poor one, and that would stand as a price.
    if (!existsSync(this.tiles)) throw new RouterDown('its roads are being built again');
    if (error === undefined) return question.answer.parse(answer);
    if (NO_WAY.test(error)) return null;
    throw new RouterDown(error.slice(0, 200));
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.restart);
    this.child?.kill('SIGKILL');
  }
}
