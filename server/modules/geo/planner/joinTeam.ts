import { BroadcastChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Team } from '../../../planning/routes/search/team.ts';

export interface Membership {
  /** Of the channel that the team's threads share. */
  name: string;
  size: number;
  rank: number;
  /** Shared memory: how many times threads have come to a meeting. */
  arrivals: Int32Array;
}

interface Posted<T> {
  meeting: number;
  rank: number;
  message: T;
}

/** A searching thread never returns to its event loop, so it waits on shared memory and reads its messages by hand. */
export function joinTeam({ name, size, rank, arrivals }: Membership): Team {
  const channel = new BroadcastChannel(name).unref();
  let meetings = 0;
  let inbox: Posted<unknown>[] = [];

  function meet(): void {
    meetings++;
    Atomics.add(arrivals, 0, 1);
    Atomics.notify(arrivals, 0);
    for (let seen = Atomics.load(arrivals, 0); seen < meetings * size; seen = Atomics.load(arrivals, 0))
      Atomics.wait(arrivals, 0, seen);
  }

  function exchange<T>(message: T): T[] {
    // Nothing is posted until all are listening.
    if (meetings === 0) meet();
    const own: Posted<T> = { meeting: meetings, rank, message };
    channel.postMessage(own);
    meet();
    const receive = (): { message: Posted<T> } | undefined =>
      receiveMessageOnPort(channel as unknown as MessagePort);
    for (let next = receive(); next; next = receive()) inbox.push(next.message);
    const all = [own, ...(inbox.filter(({ meeting }) => meeting === own.meeting) as Posted<T>[])];
    inbox = inbox.filter(({ meeting }) => meeting > own.meeting);
    return all.sort((a, b) => a.rank - b.rank).map((posted) => posted.message);
  }

  return { size, rank, exchange };
}
