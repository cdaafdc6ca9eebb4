import { Box, Card } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import { fieldsOf } from '../../domain/entities/entity.ts';
import { type User, user } from '../../domain/entities/user.ts';
import { payPlanInput } from '../../domain/money/payPlanInput.ts';
import type { PayPlan } from '../../domain/money/payPlans.ts';
import { NO_PLAN } from '../../domain/money/payPlans.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { todayIn } from '../common/dates/todayIn.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { InputGrid } from '../common/forms/RecordInputs.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { PAID_TO } from './infoFields.ts';

const FIELDS = fieldsOf(payPlanInput.shape);
const HEADINGS = FIELDS.map(({ name }) => `resources.pay_plans.fields.${name}`);

function NewPlanDialog({
  driver,
  latest,
  onClose,
}: {
  driver: User;
  latest?: PayPlan;
  onClose: () => void;
}): ReactElement {
  const today = todayIn(useCity(driver.city_id)?.time_zone ?? 'UTC');
  return (
    <CommandDialog
      title="pricing.new_plan"
      action="ra.action.save"
      failed="resources.users.update_failed"
      done="common.saved"
      changes={['users', 'pay_plans']}
      defaultValues={{ failed_attempt_percent: 100, ...latest, starts_on: today }}
      command={({ starts_on, pay_basis, pay_rate, failed_attempt_percent }) =>
        call('POST /users/{id}/pay_plans', {
          params: { id: driver.id },
          body: { pay_plan: { starts_on, pay_basis, pay_rate, failed_attempt_percent } },
        })
      }
      onClose={onClose}
    >
      <Explanation text="pricing.new_plan_help" />
      <InputGrid>
        {FIELDS.map((field) => (
          <FieldInput
            key={field.name}
            resource="pay_plans"
            field={field}
            cityId={driver.city_id ?? undefined}
          />
        ))}
      </InputGrid>
    </CommandDialog>
  );
}

/** A driver's pay plans, the latest first, and where their pay goes. */
export function PayTab({ driver }: { driver: User }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const currency = useCity(driver.city_id)?.currency;
  const query = useQuery({
    queryKey: ['pay_plans', driver.id],
    queryFn: () => call('GET /users/{id}/pay_plans', { params: { id: driver.id } }),
  });
  const rowOf = ({ starts_on, pay_basis, pay_rate, failed_attempt_percent }: PayPlan): string[] => [
    starts_on ? format.day(starts_on) : translate('pricing.from_the_start'),
    translate(pay_basis ? `choices.${pay_basis}` : 'pricing.by_settings'),
    pay_basis && currency ? format.money(pay_rate ?? 0, currency) : '',
    `${failed_attempt_percent}%`,
  ];
  return (
    <Loaded query={query}>
      {(plans) => (
        <>
          <Box sx={{ mb: 1.5 }}>
            <DialogButton
              variant="contained"
              label="pricing.new_plan"
              dialog={(onClose) => <NewPlanDialog driver={driver} latest={plans.at(-1)} onClose={onClose} />}
            />
          </Box>
          <Card>
            <PlainTable
              headings={HEADINGS}
              rows={[...(plans[0]?.starts_on === null ? [] : [NO_PLAN]), ...plans].reverse().map(rowOf)}
              numericFrom={2}
            />
          </Card>
          <FieldsForm entity={user} names={PAID_TO} />
        </>
      )}
    </Loaded>
  );
}
