// A server with no duties in a process of its own. It sends its address, and answers any message with its memory.
import { limitHeapGrowth } from '../../../server/runtime/heap.ts';
import { startServer } from '../../../server/start/startServer.ts';
import { addAdmin } from './serveBuilt.ts';

limitHeapGrowth();
const location = JSON.parse(process.argv[2]);
const server = await startServer({
  ...location,
  port: 0,
  host: '127.0.0.1',
  webRoot: location.dataDir,
  withoutDuties: true,
  beforeReady: addAdmin,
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
