import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Filtering } from './FilterButton.tsx';
import { colourOf, type DriverState, ORDER_STATES, type OrderState } from './states.ts';

type State = OrderState | DriverState;

const DRIVER_TOGGLES: Record<string, DriverState[]> = {
  clocked_in: ['available', 'busy'],
  available: ['available'],
  busy: ['busy'],
  clocked_out: ['clocked_out'],
};

/** The map's legend, with a count for each state. A click hides or shows that state. */
export function StateToggles({ scene, filters, setFilters }: Filtering): ReactElement {
  const translate = useTranslate();
  const items = [...scene.picked.orders, ...scene.picked.drivers];

  function toggle(name: string, states: State[], shape: string): ReactElement {
    const others = filters.hiddenStates.filter((state) => !states.includes(state));
    const isOn = states.some((state) => !filters.hiddenStates.includes(state));
    return (
      <button
        key={name}
        type="button"
        className="state-toggle"
        aria-pressed={isOn}
        onClick={() => setFilters({ ...filters, hiddenStates: isOn ? [...others, ...states] : others })}
      >
        {states.map((state) => (
          <i key={state} className={shape} style={{ color: colourOf(state) }} />
        ))}
        {translate(`map.state.${name}`)} <b>{items.filter(({ state }) => states.includes(state)).length}</b>
      </button>
    );
  }

  return (
    <div className="state-toggles">
      <fieldset aria-label={translate('map.filter.orders')}>
        {ORDER_STATES.map((state) => toggle(state, [state], 'dot'))}
      </fieldset>
      <fieldset aria-label={translate('map.filter.drivers')}>
        {Object.entries(DRIVER_TOGGLES).map(([name, states]) => toggle(name, states, 'dot square'))}
      </fieldset>
    </div>
  );
}
