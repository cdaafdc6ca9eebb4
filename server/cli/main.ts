#!/usr/bin/env node
import { explainFailure } from './explainFailure.ts';
import { program } from './program.ts';

// Whatever Waybill or its store writes is for this account alone.
process.umask(0o077);

try {
  await program().parseAsync();
} catch (error) {
  console.error(`error: ${explainFailure(error)}`);
  process.exit(1);
}
