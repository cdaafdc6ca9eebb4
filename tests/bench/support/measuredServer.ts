// A server with no duties in a process of its own. It sends its address, and answers any message with its memory.
import { welcomeFirstAdmin } from '../../../server/modules/firm/sessions/firstAdmin.ts';
import { transact } from '../../../server/modules/platform/work/work.ts';
import { limitHeapGrowth } from '../../../server/runtime/heap.ts';
import { startServer } from '../../../server/start/startServer.ts';
import { ADMIN_EMAIL, PASSWORD } from '../../support/firm.ts';

limitHeapGrowth();
const location = JSON.parse(process.argv[2]);
const admin = {
  first_name: 'Ada',
  last_name: 'Admin',
  email: ADMIN_EMAIL,
  password: PASSWORD,
  password_confirmation: PASSWORD,
};
const beforeReady = (app) => transact(app, null, (work) => welcomeFirstAdmin(work, admin));
const server = await startServer({
  ...location,
  port: 0,
  host: '127.0.0.1',
  webRoot: location.dataDir,
  withoutDuties: true,
  beforeReady,
});

let peak = 0;
setInterval(() => {
  peak = Math.max(peak, process.memoryUsage.rss());
}, 20);
process.on('disconnect', () => process.exit());
process.on('message', () => {
  process.send({ now: process.memoryUsage.rss(), peak });
  peak = 0;
});
process.send(server.url);
