#!/usr/bin/env node
import { Command } from 'commander';
import { describeFailure } from '../texts.ts';
import { VERSION } from '../version.ts';
import { backupCommand, restoreCommand } from './backup.ts';
import { importCommand } from './import.ts';
import { planCommand } from './plan.ts';
import { resetPasswordCommand } from './resetPassword.ts';
import { serveCommand } from './serve.ts';

const program = new Command('waybill')
  .description('Self-hosted delivery dispatch.')
  .version(VERSION)
  .addCommand(serveCommand())
  .addCommand(planCommand())
  .addCommand(importCommand())
  .addCommand(backupCommand())
  .addCommand(restoreCommand())
  .addCommand(resetPasswordCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${describeFailure(error)}`);
  process.exit(1);
}
