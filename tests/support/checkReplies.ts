// Set-up for every file of API and browser tests. A test fails on an untrue reply, even one that it ignores.
import { afterAll, afterEach } from 'vitest';
import { refuseUntrueReplies } from './watchReplies.ts';

afterEach(refuseUntrueReplies);
afterAll(refuseUntrueReplies);
