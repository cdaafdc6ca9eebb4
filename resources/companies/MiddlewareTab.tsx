import { Alert, Box, Button, Card, Checkbox, FormControlLabel, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useInput, useRecordContext, useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import { type Company, company as companyEntity } from '../../domain/entities/company.ts';
import { WEBHOOK_EVENTS } from '../../domain/platform/webhookEvents.ts';
import type { WebhookDelivery } from '../../domain/platform/webhooks.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { ShownOnce } from './ShownOnce.tsx';

function useEventName(): (name: string) => string {
  const translate = useTranslate();
  return (name) => translate(`status.${name}`, { _: translate(`webhooks.events.${name}`, { _: name }) });
}

/** The events that are off are the ones stored, so that any added later is on. */
function EventToggles(): ReactElement {
  const nameOf = useEventName();
  const { field } = useInput({ source: 'middleware_muted' });
  const muted: string[] = field.value || [];
  const toggle = (name: string): void =>
    field.onChange(muted.includes(name) ? muted.filter((each) => each !== name) : [...muted, name]);
  return (
    <Box
      component="fieldset"
      sx={{ border: 0, p: 0, m: 0, mb: 1, display: 'grid', gridTemplateColumns: { sm: 'repeat(3, 1fr)' } }}
    >
      <Typography component="legend" variant="subtitle2">
        {useTranslate()('webhooks.tell_of')}
      </Typography>
      {WEBHOOK_EVENTS.map((name) => (
        <FormControlLabel
          key={name}
          label={nameOf(name)}
          control={<Checkbox size="small" checked={!muted.includes(name)} onChange={() => toggle(name)} />}
        />
      ))}
    </Box>
  );
}

function Deliveries({ company }: { company: Company }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const nameOf = useEventName();
  const zone = useCity(company.city_id)?.time_zone;
  const query = useQuery({
    queryKey: ['webhooks', company.id],
    queryFn: () => call('GET /companies/{id}/webhooks', { params: { id: company.id } }),
    refetchInterval: 5000,
  });
  const replay = useCommand(
    (id: number) =>
      call('POST /companies/{id}/webhooks/{delivery_id}/replay', {
        params: { id: company.id, delivery_id: id },
      }),
    {
      failed: 'webhooks.failed',
      changes: ['webhooks'],
    },
  );

  function outcomeOf({ due_at, delivered_at, last_error }: WebhookDelivery): string {
    if (!due_at)
      return delivered_at
        ? translate('webhooks.delivered')
        : translate('webhooks.given_up', { cause: last_error });
    if (company.middleware_stopped_at)
      return [translate('webhooks.waiting'), last_error].filter(Boolean).join(': ');
    return last_error
      ? translate('webhooks.next_try', { cause: last_error, time: format.moment(due_at, zone) })
      : translate('webhooks.waiting');
  }
  const rowOf = (each: WebhookDelivery): ReactNode[] => [
    format.moment(each.created_at, zone),
    each.payload.data.number,
    nameOf(each.payload.type.replace('order.', '')),
    outcomeOf(each),
    <Button key="again" size="small" disabled={replay.isPending} onClick={() => replay.mutate(each.id)}>
      {translate('webhooks.replay')}
    </Button>,
  ];
  return (
    <Card sx={{ maxWidth: 880 }}>
      <Loaded query={query}>
        {(deliveries) =>
          deliveries.length === 0 ? (
            <EmptyState text={translate('webhooks.none')} />
          ) : (
            <PlainTable
              headings={['people.when', 'fields.order_id', 'people.what', 'fields.status', 'orders.actions']}
              rows={deliveries.map(rowOf)}
              numericFrom={4}
            />
          )
        }
      </Loaded>
    </Card>
  );
}

export function MiddlewareTab(): ReactElement {
  const translate = useTranslate();
  const company = useRecordContext<Company>() as Company;
  const [secret, setSecret] = useState<string>();
  const test = useCommand(() => call('POST /companies/{id}/webhooks/test', { params: { id: company.id } }), {
    failed: 'webhooks.failed',
    done: 'webhooks.test_done',
    changes: ['webhooks', 'companies'],
  });
  const secretDialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      title="webhooks.new_secret"
      action="webhooks.new_secret"
      failed="webhooks.failed"
      command={async () =>
        setSecret((await call('POST /companies/{id}/webhooks/secret', { params: { id: company.id } })).secret)
      }
      onClose={onClose}
    >
      <Explanation text="webhooks.secret_help" />
    </CommandDialog>
  );
  return (
    <>
      {company.middleware_stopped_at && (
        <Alert severity="warning" sx={{ maxWidth: 880 }}>
          {translate('webhooks.stopped')}
        </Alert>
      )}
      <FieldsForm entity={companyEntity}>
        <RecordInputs
          entity={companyEntity}
          names={['middleware_url', 'middleware_port', 'middleware_token']}
        />
        <EventToggles />
      </FieldsForm>
      <Box sx={{ display: 'flex', gap: 1 }}>
        <Button
          size="small"
          variant="outlined"
          disabled={!company.middleware_url}
          loading={test.isPending}
          onClick={() => test.mutate()}
        >
          {translate('webhooks.test')}
        </Button>
        <DialogButton label="webhooks.new_secret" variant="outlined" dialog={secretDialog} />
      </Box>
      {secret && <ShownOnce secret={secret} />}
      <Deliveries company={company} />
    </>
  );
}
