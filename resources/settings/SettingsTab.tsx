import type { ReactNode } from 'react';
import { useRecordContext } from 'react-admin';
import type { SettingLevel } from '../../domain/settings/definition.ts';
import { SettingsForm } from './SettingsForm.tsx';

/** The settings of the open city, company or site. */
export function SettingsTab({
  level,
  disabled,
}: {
  level: Exclude<SettingLevel, 'global'>;
  disabled?: boolean;
}): ReactNode {
  const record = useRecordContext<{ id: number; city_id?: number }>();
  return (
    record && (
      <SettingsForm
        owner={{ level, owner_id: record.id }}
        cityId={record.city_id ?? record.id}
        disabled={disabled}
      />
    )
  );
}
