import type { ReactElement } from 'react';
import { useState } from 'react';
import type { CarriedOrder } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { CallOffice } from '../parts/CallOffice.tsx';
import { Icon } from '../parts/Icon.tsx';
import { MessagesSheet } from '../route/MessagesSheet.tsx';

/** By phone, or in writing if the firm has given no number. */
export function AskOffice({ order }: { order: CarriedOrder }): ReactElement {
  const { translate } = useUi();
  const [isOpen, setOpen] = useState(false);
  if (order.support_phone) return <CallOffice order={order} />;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="message" />
        {translate('driver.write_office')}
      </button>
      {isOpen && <MessagesSheet order={order} onClose={() => setOpen(false)} />}
    </>
  );
}
