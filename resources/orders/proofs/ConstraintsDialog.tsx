import type { ReactNode } from 'react';
import { SelectInput, useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { PROOF_KINDS, PROOF_RULES } from '../../../domain/field/proofs.ts';
import type { Job } from '../../../domain/orders/parts.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { InputGrid } from '../../common/forms/RecordInputs.tsx';
import { useConstraints } from './useConstraints.ts';

const CHOICES = PROOF_RULES.map((id) => ({ id, name: `choices.${id}` }));

/** What one visit asks of the driver, where that should differ from the settings. */
export function ConstraintsDialog({ job, onClose }: { job: Job; onClose: () => void }): ReactNode {
  const translate = useTranslate();
  const rules = useConstraints(job)?.rules;
  if (!rules) return null;
  const kinds = PROOF_KINDS.filter((kind) =>
    kind === 'site_code' ? rules.site_code !== 'disabled' : kind !== 'pin' || job.kind === 'delivery',
  );
  const changed = (values: Record<string, string>): object =>
    Object.fromEntries(
      kinds.filter((kind) => values[kind] !== rules[kind]).map((kind) => [kind, values[kind]]),
    );
  return (
    <CommandDialog
      title="proofs.constraints"
      action="ra.action.save"
      done="orders.updated"
      failed="proofs.failed"
      changes={['order']}
      defaultValues={rules}
      command={(values) =>
        call('PUT /jobs/{id}', {
          params: { id: job.id },
          body: { job: { proof_rules: { ...job.proof_rules, ...changed(values) } } },
        })
      }
      onClose={onClose}
    >
      <Explanation text="proofs.constraints_help" />
      <InputGrid>
        {kinds.map((kind) => (
          <SelectInput
            key={kind}
            source={kind}
            label={translate(`driver.proofs.${kind}`)}
            choices={CHOICES}
            isRequired
            helperText={false}
          />
        ))}
      </InputGrid>
    </CommandDialog>
  );
}
