import { Command } from 'commander';
import { DEFAULT_PORT, dataOption, existingStore, publicUrl } from './options.ts';

async function resetPassword(email: string, { data }: { data: string }): Promise<void> {
  const location = existingStore(data);

  const { runStoreCommand } = await import('../modules/office/upkeep/storeCommands.ts');
  const base = publicUrl() ?? `http://127.0.0.1:${process.env.PORT || DEFAULT_PORT}`;
  const link = await runStoreCommand({ ...location, publicUrl: base }, 'reset-password', email);
  console.error('With the server running, open this link within an hour to choose a new password:');
  console.log(link);
}

export function resetPasswordCommand(): Command {
  return new Command('reset-password')
    .description('Print a one-time link that lets a locked-out user choose a new password.')
    .argument('<email>', "the user's email address")
    .addOption(dataOption())
    .action(resetPassword);
}
