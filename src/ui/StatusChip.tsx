import type { ReactElement } from 'react';
import type { OrderStatus } from '../../domain/orders/lifecycle.ts';
import { statusColour, statusIconPath } from './statusLook.ts';
import { useUi } from './UiContext.ts';

export function StatusIcon({ status, size = 14 }: { status: OrderStatus; size?: number }): ReactElement {
  return (
    <svg aria-hidden="true" width={size} height={size} viewBox="0 0 24 24" style={{ flex: 'none' }}>
      <path
        d={statusIconPath(status)}
        fill="none"
        stroke="currentColor"
        strokeWidth="2.4"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}

export function StatusChip({ status }: { status: OrderStatus }): ReactElement {
  const { translate } = useUi();
  return (
    <span className="status-chip" style={{ color: statusColour(status) }}>
      <StatusIcon status={status} />
      {translate(`status.${status}`)}
    </span>
  );
}
