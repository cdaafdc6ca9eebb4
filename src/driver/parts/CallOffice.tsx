import type { ReactNode } from 'react';
import type { CarriedOrder } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Icon } from './Icon.tsx';

export function CallOffice({ order: { support_phone } }: { order: CarriedOrder }): ReactNode {
  const { translate } = useUi();
  if (!support_phone) return null;
  return (
    <a className="button" href={`tel:${support_phone}`}>
      <Icon name="call" />
      {translate('driver.call_office')}
    </a>
  );
}
