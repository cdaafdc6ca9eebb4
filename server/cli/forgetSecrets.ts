import { Command } from 'commander';
import { dataOption, existingStore } from './options.ts';

const WHAT =
  'the passwords and tokens of outside services, webhook secrets, two-step keys and push subscriptions';

async function forgetSecrets({ data, force }: { data: string; force?: boolean }): Promise<void> {
  if (!force) throw new Error(`This drops ${WHAT}. To go on, add --force.`);
  const { runStoreCommand } = await import('../modules/office/upkeep/storeCommands.ts');
  const lost = await runStoreCommand({ ...existingStore(data), publicUrl: '' }, 'forget-secrets', '');
  console.error(`Dropped ${WHAT}. Set them up again in the console.`);
  if (lost) console.log(lost);
}

export function forgetSecretsCommand(): Command {
  return new Command('forget-secrets')
    .description('Open a store whose secret key is lost, by dropping its secrets. Records are kept.')
    .option('--force', 'do it')
    .addOption(dataOption())
    .action(forgetSecrets);
}
