import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import { freePorts } from './freePorts.ts';
import { findProgram } from './programs.ts';
import { whenDone } from './whenDone.ts';

export const MAILPIT = findProgram('mailpit');

/** A real Mailpit, set up as the firm's mail server until the test ends. */
export async function useMailpit(admin) {
  const [smtp_port, http] = await freePorts(2);
  const flags = [
    '--smtp',
    `127.0.0.1:${smtp_port}`,
    '--listen',
    `127.0.0.1:${http}`,
    '--smtp-disable-rdns',
    '--disable-version-check',
  ];
  const child = spawn(MAILPIT, flags, { stdio: 'ignore' });
  const exited = once(child, 'exit');
  whenDone(() => child.kill() && exited);
  const get = (path) => fetch(`http://127.0.0.1:${http}/api/v1/${path}`);
  await expect
    .poll(
      () =>
        get('messages').then(
          ({ ok }) => ok,
          () => false,
        ),
      { timeout: 20_000 },
    )
    .toBe(true);
  const object_settings = {
    smtp_host: '127.0.0.1',
    smtp_port,
    smtp_security: 'none',
    mail_from: 'office@example.com',
  };
  await admin.put('/object_settings', { object_settings });

  async function read({ ID }) {
    const { To, Subject, Text, Attachments } = await (await get(`message/${ID}`)).json();
    const files = Attachments.map(async ({ FileName, PartID }) => ({
      name: FileName,
      bytes: Buffer.from(await (await get(`message/${ID}/part/${PartID}`)).arrayBuffer()),
    }));
    return { to: To[0].Address, subject: Subject, text: Text, files: await Promise.all(files) };
  }
  return async () => Promise.all((await (await get('messages?limit=500')).json()).messages.map(read));
}
