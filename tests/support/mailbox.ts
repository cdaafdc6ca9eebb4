import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { whenDone } from './whenDone.ts';

const LOGIN = { user: 'waybill', password: 'a mail secret' };

const unquote = (raw) =>
  raw
    .replaceAll('=\r\n', '')
    .replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** A local SMTP server, set up as the firm's mail server until the test ends. `options` replace its handlers. */
export async function useMailbox(admin, options) {
  const received = [];
  const connections = { open: 0, most: 0 };
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _session, done) =>
      username === LOGIN.user && password === LOGIN.password
        ? done(null, { user: LOGIN.user })
        : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      received.push({ to: envelope.rcptTo.map(({ address }) => address), text: unquote(await text(stream)) });
      done();
    },
    onConnect(_session, done) {
      connections.most = Math.max(connections.most, ++connections.open);
      done();
    },
    onClose: () => connections.open--,
    ...options,
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const set = (code, value) => admin.put(`/object_settings/global.0.${code}`, { object_setting: { value } });
  await set('smtp_host', '127.0.0.1');
  await set('smtp_port', smtp.server.address().port);
  await set('smtp_security', 'none');
  await set('smtp_user', LOGIN.user);
  await set('smtp_password', LOGIN.password);
  await set('mail_from', 'office@example.com');
  whenDone(async () => {
    await set('smtp_host', null);
    smtp.close();
  });
  return { received, connections, set };
}
