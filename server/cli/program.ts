import { Command } from 'commander';
import { VERSION } from '../runtime/version.ts';
import { backupCommand, restoreCommand } from './backup.ts';
import { forgetSecretsCommand } from './forgetSecrets.ts';
import { importCommand } from './import.ts';
import { planCommand } from './plan.ts';
import { resetPasswordCommand } from './resetPassword.ts';
import { serveCommand } from './serve.ts';

export const program = (): Command =>
  new Command('waybill')
    .description('Self-hosted delivery dispatch.')
    .version(VERSION)
    .addCommand(serveCommand())
    .addCommand(planCommand())
    .addCommand(importCommand())
    .addCommand(backupCommand())
    .addCommand(restoreCommand())
    .addCommand(resetPasswordCommand())
    .addCommand(forgetSecretsCommand());
