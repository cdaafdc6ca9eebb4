import type { ReactElement } from 'react';
import { DataTable, type ResourceProps } from 'react-admin';
import { type StandingOrder, standingOrder } from '../../domain/entities/standingOrder.ts';
import { RecordCreate } from '../common/forms/RecordForm.tsx';
import { RecordList } from '../common/lists/RecordList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { DatesTab } from './DatesTab.tsx';
import { StandingOrderInputs } from './Inputs.tsx';
import { useRepeatWords } from './useRepeatWords.ts';

function StandingOrderList(): ReactElement {
  const inWords = useRepeatWords();
  return (
    <RecordList entity={standingOrder}>
      {standingOrder.columns.map((name) =>
        name === 'repeats' ? (
          <DataTable.Col<StandingOrder> key={name} source={name} label="standing.when" render={inWords} />
        ) : (
          <FieldColumn key={name} entity={standingOrder} name={name} />
        ),
      )}
    </RecordList>
  );
}

export const standingOrders: ResourceProps = {
  ...resourceOf(standingOrder, <StandingOrderInputs />, [{ name: 'dates', content: <DatesTab /> }]),
  list: <StandingOrderList />,
  // A person sees this choice. A program that has never heard of holidays gets every date.
  create: (
    <RecordCreate entity={standingOrder} defaults={{ on_holidays: 'skip' }}>
      <StandingOrderInputs />
    </RecordCreate>
  ),
};
