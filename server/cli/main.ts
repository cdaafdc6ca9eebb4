#!/usr/bin/env node
import { describeFailure } from '../texts.ts';
import { program } from './program.ts';

try {
  await program().parseAsync();
} catch (error) {
  console.error(`error: ${describeFailure(error)}`);
  process.exit(1);
}
