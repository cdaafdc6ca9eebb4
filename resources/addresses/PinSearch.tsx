import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { AddressBookScope } from '../../dataProviders/addresses.ts';
import type { Point } from '../../domain/geo/points.ts';
import { AddressSearch, lineOf } from './AddressSearch.tsx';

/** Moves a pin to an address or a postcode. */
export default function PinSearch({
  scope,
  sought = '',
  onFound,
}: {
  scope: AddressBookScope;
  /** What it holds until it is typed in, so that the places which fit are one click away. */
  sought?: string;
  onFound: (point: Point) => void;
}): ReactElement {
  const [text = sought, setText] = useState<string>();
  return (
    <AddressSearch
      {...{ scope, text }}
      onText={setText}
      onChoose={(found) => {
        setText(lineOf(found));
        onFound(found.location);
      }}
      field={{ label: useTranslate()('addresses.find') }}
    />
  );
}
