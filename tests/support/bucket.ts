import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from 'minio';
import { freePorts } from './freePorts.ts';
import { findProgram } from './programs.ts';

export const hasBuckets = () => findProgram('weed') !== undefined;

/** SeaweedFS, a real S3 server that checks signatures, with one bucket named `firm`. */
export async function startBucket(folder) {
  const parts = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(parts.length);
  const keys = { AWS_ACCESS_KEY_ID: 'waybill', AWS_SECRET_ACCESS_KEY: 'for this test only' };
  const flags = [
    ...['-s3', `-dir=${folder}`, '-ip=127.0.0.1', '-s3.port.iceberg=0', '-master.peers=none'],
    ...['-volume.max=100', '-master.volumeSizeLimitMB=1000'],
    ...['filer', 's3'].map((part) => `-${part}.localSocket=${folder}/${part}.sock`),
    ...parts.map((part, index) => `-${part}=${ports[index]}`),
  ];
  const server = spawn(findProgram('weed'), ['server', ...flags], {
    cwd: folder,
    env: keys,
    stdio: 'ignore',
  });
  const exited = once(server, 'exit');
  const client = new Client({
    ...{ endPoint: '127.0.0.1', port: ports[0], useSSL: false, region: 'us-east-1' },
    ...{ accessKey: keys.AWS_ACCESS_KEY_ID, secretKey: keys.AWS_SECRET_ACCESS_KEY },
    retryOptions: { disableRetry: true },
  });
  const succeeds = (call) =>
    call.then(
      () => true,
      () => false,
    );
  for (const call of [() => client.makeBucket('firm'), () => client.putObject('firm', 'ready', 'yes')])
    while (!(await succeeds(call()))) {
      if (server.exitCode !== null) throw new Error('SeaweedFS did not start');
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  return {
    env: { ...keys, AWS_ENDPOINT_URL: `http://127.0.0.1:${ports[0]}` },
    list: (prefix) => client.listObjectsV2('firm', prefix, true).toArray(),
    stop: () => server.kill('SIGKILL') && exited,
  };
}
