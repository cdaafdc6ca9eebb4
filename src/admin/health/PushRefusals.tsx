import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Health } from '../../../domain/platform/health.ts';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { useFormat } from '../../ui/format.ts';

export function PushRefusals({ push_refusals }: Health): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  return (
    <Panel
      title={translate('talk.push.title')}
      text={translate(push_refusals.length > 0 ? 'talk.push.help' : 'talk.push.none')}
    >
      {push_refusals.map(({ driver_id, driver_name, status, cause, refused_at, is_subscribed }) => (
        <Alert key={driver_id} severity="warning" sx={{ overflowWrap: 'anywhere' }}>
          <b>{driver_name}</b> · {format.dateTime(refused_at)}
          <div>{translate(status ? 'talk.push.refused' : 'talk.push.unreached', { status, cause })}</div>
          {!is_subscribed && <div>{translate('talk.push.ended')}</div>}
        </Alert>
      ))}
    </Panel>
  );
}
