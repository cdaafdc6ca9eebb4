import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';

interface Props {
  isAtRisk: boolean;
  isSelected: boolean;
  /** Where it is in its list. A selected card is followed when that changes. */
  place?: number;
  onClick: () => void;
  children: ReactNode;
}

export function TapCard({ isAtRisk, isSelected, place, onClick, children }: Props): ReactElement {
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isSelected) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected, place]);
  return (
    <li ref={card}>
      <button
        type="button"
        className={isAtRisk ? 'card on_risk' : 'card'}
        aria-pressed={isSelected}
        onClick={onClick}
      >
        {children}
      </button>
    </li>
  );
}
