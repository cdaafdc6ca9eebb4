import http, { type ClientRequest, type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, ClientOptions } from 'minio';
import { type FileStore, PlaceDown } from './fileStore.ts';

const SILENCE_SECONDS = 20;
/** Buckets fail a request now and then in normal use, and a restore makes a million. */
const PAUSES_MILLISECONDS = [100, 400, 1500];
const PART_BYTES = 16 * 2 ** 20;

class Silence extends Error {}

/** The client would wait for ever on a server that has gone silent. */
function request(options: RequestOptions, onReply: (reply: IncomingMessage) => void): ClientRequest {
  const { request: send } = options.protocol === 'http:' ? http : https;
  const sent = send({ ...options, timeout: SILENCE_SECONDS * 1000 }, onReply);
  return sent.on('timeout', () => sent.destroy(new Silence(`No answer in ${SILENCE_SECONDS} s`)));
}

function optionsFromEnvironment(place: string): ClientOptions {
  const { AWS_ENDPOINT_URL, AWS_REGION, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY } = process.env;
  if (!AWS_ACCESS_KEY_ID || !AWS_SECRET_ACCESS_KEY)
    throw new Error(`${place} needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.`);
  const url = URL.parse(AWS_ENDPOINT_URL || 'https://s3.amazonaws.com');
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname !== '/')
    throw new Error('AWS_ENDPOINT_URL must be an address with no path, such as https://s3.example.com');
  return {
    endPoint: url.hostname,
    port: Number(url.port),
    useSSL: url.protocol === 'https:',
    region: AWS_REGION || 'us-east-1',
    accessKey: AWS_ACCESS_KEY_ID,
    secretKey: AWS_SECRET_ACCESS_KEY,
    partSize: PART_BYTES,
    transport: { request } as ClientOptions['transport'],
    // Its retries write to the console, and leave out lost connections.
    retryOptions: { disableRetry: true },
  };
}

async function withRetries<T>(place: string, call: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await call();
    } catch (cause) {
      const { name, message, code } = cause as NodeJS.ErrnoException;
      const words = `${place}: ${message || code}`;
      if (name === 'S3Error' || name.startsWith('Invalid')) throw new Error(words, { cause });
      const pause = PAUSES_MILLISECONDS[tries];
      if (pause === undefined || cause instanceof Silence) throw new PlaceDown(words, { cause });
      await sleep(pause);
    }
  }
}

/** `place` is `s3://BUCKET` or `s3://BUCKET/FOLDER`, on any server that speaks S3. */
export function bucketStore(place: string): FileStore {
  const [bucket = '', ...folders] = place.slice('s3://'.length).split('/').filter(Boolean);
  const root = folders.map((folder) => `${folder}/`).join('');
  const options = optionsFromEnvironment(place);
  // Most firms have no bucket, and are spared loading the client.
  const loaded = import('minio').then(({ Client }) => new Client(options));

  const withClient = <T>(use: (client: Client) => Promise<T>): Promise<T> =>
    withRetries(place, () => loaded.then(use));
  function ignoreMissing(error: Error & { code?: string }): undefined {
    if (error.code !== 'NoSuchKey') throw error;
  }
  return {
    place: `s3://${[bucket, ...folders].join('/')}`,
    put: (name, content) =>
      withClient(async (client) => void (await client.putObject(bucket, root + name, Buffer.from(content)))),
    putFile: (name, path) =>
      withClient(async (client) => void (await client.fPutObject(bucket, root + name, path))),
    read: (name) => withClient((client) => client.getObject(bucket, root + name).then(buffer, ignoreMissing)),
    open: (name) => withClient((client) => client.getObject(bucket, root + name).catch(ignoreMissing)),
    list: (under) =>
      withClient(async (client) => {
        const names: string[] = [];
        const prefix = under ? `${root}${under}/` : root;
        for await (const { name } of client.listObjectsV2(bucket, prefix))
          if (name) names.push(name.slice(prefix.length));
        return names;
      }),
    remove: (name) => withClient((client) => client.removeObject(bucket, root + name)),
  };
}
