import { Alert, Button, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import type { FailedDuty, Health } from '../../../domain/platform/health.ts';
import { type IntegrationState, isFailing } from '../../../domain/platform/integrations.ts';
import { secondsBetween } from '../../../domain/time/instants.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { fileSize } from '../../../resources/common/fields/fileSize.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { useFormat } from '../../ui/format.ts';
import { ProxyNotice } from './ProxyNotice.tsx';
import { PushRefusals } from './PushRefusals.tsx';
import { Secrets } from './Secrets.tsx';

/** A queue that is further behind than this is not just busy. */
const STUCK_SECONDS = 60;

function QueueButton({ label, command }: { label: string; command: () => Promise<unknown> }): ReactElement {
  const ask = useCommand(command, { failed: 'health.not_queued', done: 'health.queued' });
  return (
    <Button variant="outlined" size="small" loading={ask.isPending} onClick={() => ask.mutate()}>
      {useTranslate()(label)}
    </Button>
  );
}

function Backups({ backups: { every_hours, time_zone, folder, last } }: Health): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [language] = useLocaleState();
  const isStale =
    last && secondsBetween(last.created_at, new Date().toISOString()) > 2 * (every_hours || 24) * 3600;
  return (
    <Panel
      title={translate('health.backups')}
      text={translate(
        every_hours === 24
          ? 'health.backups_nightly'
          : every_hours
            ? 'health.backups_every'
            : 'health.backups_off',
        {
          hours: every_hours,
          zone: time_zone,
          folder,
        },
      )}
      action={<QueueButton command={() => call('POST /health/backups')} label="health.back_up" />}
    >
      <Alert severity={isStale ? 'warning' : last ? 'success' : 'info'} sx={{ overflowWrap: 'anywhere' }}>
        {last
          ? translate('health.last_backup', {
              time: format.dateTime(last.created_at),
              size: fileSize(last.bytes, language),
              file: last.file,
            })
          : translate('health.no_backup')}
      </Alert>
      {last && last.missing_uploads > 0 && (
        <Alert severity="error">
          {translate('health.missing_uploads', { number: last.missing_uploads })}
        </Alert>
      )}
    </Panel>
  );
}

function Queues({ queues }: Health): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const rows = queues.map(({ name, waiting, overdue_seconds }) => [
    translate(`health.queues.${name}`),
    waiting,
    <Typography
      key="late"
      variant="inherit"
      color={overdue_seconds > STUCK_SECONDS ? 'error' : 'textSecondary'}
    >
      {overdue_seconds > STUCK_SECONDS ? format.duration(overdue_seconds) : translate('health.on_time')}
    </Typography>,
  ]);
  return (
    <Panel title={translate('health.queues_title')} text={translate('health.queues_help')}>
      <PlainTable
        headings={['fields.name', 'health.waiting', 'health.overdue']}
        rows={rows}
        numericFrom={1}
      />
    </Panel>
  );
}

function FailedDuties({ failed_jobs }: Health): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const alertOf = ({ id, name, cause, failed_at }: FailedDuty): ReactElement => (
    <Alert
      key={id}
      severity="error"
      action={
        <QueueButton
          command={() => call('POST /health/jobs/{id}/retry', { params: { id } })}
          label="common.try_again"
        />
      }
    >
      <b>{translate(`health.jobs.${name.replaceAll(' ', '_')}`, { _: name })}</b> ·{' '}
      {format.dateTime(failed_at)}
      <div>{cause}</div>
    </Alert>
  );
  return (
    <Panel
      title={translate('health.failed_jobs')}
      text={translate(failed_jobs.length > 0 ? 'health.failed_help' : 'health.none_failed')}
    >
      {failed_jobs.map(alertOf)}
    </Panel>
  );
}

function Integrations({ integrations }: Health): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const alertOf = (state: IntegrationState): ReactElement => {
    const at = isFailing(state) ? state.failed_at : state.succeeded_at;
    return (
      <Alert key={state.name} severity={isFailing(state) ? 'error' : at ? 'success' : 'info'}>
        <b>{translate(`settings.groups.${state.name}`)}</b> ·{' '}
        {at ? format.dateTime(at) : translate('health.not_called')}
        {isFailing(state) && <div>{state.last_error}</div>}
      </Alert>
    );
  };
  return (
    <Panel
      title={translate('integrations.title')}
      text={translate(integrations.length > 0 ? 'health.integrations_help' : 'health.no_integrations')}
    >
      {integrations.map(alertOf)}
    </Panel>
  );
}

function Store({ store, version, uploads: { place, to_move } }: Health): ReactElement {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const facts = [
    translate(`health.stores.${store.kind}`),
    fileSize(store.bytes, language),
    translate('health.servers', { smart_count: store.servers }),
    `Waybill ${version}`,
  ];
  return (
    <Panel title={translate('health.store')} text={facts.join(' · ')}>
      <Typography variant="body2" sx={{ overflowWrap: 'anywhere' }}>
        {translate(place ? 'health.uploads_in' : 'health.uploads_in_database', { place })}
      </Typography>
      {to_move > 0 && (
        <Alert severity="info">{translate('health.uploads_to_move', { number: to_move })}</Alert>
      )}
    </Panel>
  );
}

export default function HealthPage(): ReactElement {
  const query = useQuery({
    queryKey: ['health'],
    queryFn: () => call('GET /health'),
    refetchInterval: 3000,
  });
  return (
    <Page title={useTranslate()('health.title')}>
      {/* Figures from before an outage must not pass for the present. */}
      <Loaded query={query.error ? { data: undefined, error: query.error } : query}>
        {(health) => (
          <>
            <ProxyNotice {...health} />
            <Store {...health} />
            <Backups {...health} />
            <Secrets />
            <FailedDuties {...health} />
            <Queues {...health} />
            <PushRefusals {...health} />
            <Integrations {...health} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
