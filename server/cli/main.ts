#!/usr/bin/env node
import { explainFailure } from './explainFailure.ts';
import { program } from './program.ts';

try {
  await program().parseAsync();
} catch (error) {
  console.error(`error: ${explainFailure(error)}`);
  process.exit(1);
}
