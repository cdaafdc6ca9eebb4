// The `waybill` command for a checkout: installs and builds what is out of date, then runs it.
import { build, install } from './prepare.js';

install();
build();
await import('../dist/server/cli/main.js');
