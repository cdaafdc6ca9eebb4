import { Button, Step, StepLabel, Stepper } from '@mui/material';
import { type BaseSyntheticEvent, type ReactElement, type ReactNode, useState } from 'react';
import { useGetList, useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCities } from '../../../dataProviders/cities.ts';
import { quoteBooking } from '../../../dataProviders/orders.ts';
import { queryClient } from '../../../dataProviders/queryClient.ts';
import type { Body } from '../../../domain/api/calls.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { Quote } from '../../../domain/orders/booking.ts';
import { useCause } from '../../common/commands/useCause.ts';
import { ON_PHONE } from '../../common/layout/useIsPhone.ts';
import { WideDialog } from '../dialogs/WideDialog.tsx';
import { visitErrors } from '../visits/visitForm.ts';
import {
  BOOKING_STEPS,
  type BookingForm,
  type BookingStep,
  bookingBody,
  emptyBooking,
  placeOfField,
  type SiteChoice,
} from './bookingForm.ts';
import { bookOnce } from './bookOnce.ts';
import { DetailsStep } from './DetailsStep.tsx';
import { DropsStep } from './DropsStep.tsx';
import { PickupStep } from './PickupStep.tsx';
import { PriceStep } from './PriceStep.tsx';

const ANOTHER = 'book-another';

function Steps({ step }: { step: BookingStep }): ReactElement {
  const translate = useTranslate();
  return (
    <Stepper
      activeStep={BOOKING_STEPS.indexOf(step)}
      sx={{ mb: 2, mx: -1, [ON_PHONE]: { '& .MuiStepLabel-label:not(.Mui-active)': { display: 'none' } } }}
    >
      {BOOKING_STEPS.map((name) => (
        <Step key={name}>
          <StepLabel>{translate(`orders.${name}`)}</StepLabel>
        </Step>
      ))}
    </Stepper>
  );
}

interface Props {
  /** As it is at first. */
  form: BookingForm;
  firstStep: BookingStep;
  /** Above each step but the price. */
  notice?: ReactNode;
  onClose: () => void;
  /** Starts again on an empty form. */
  onAnother: () => void;
}

/** Enter, in any field, checks the step and goes on to the next. */
export function BookingDialog({ form: start, firstStep, notice, onClose, onAnother }: Props): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const causeOf = useCause();
  const cities = useCities();
  const [defaultValues] = useState(start);
  const [send] = useState(bookOnce);
  const [{ step, drop }, setPlace] = useState<{ step: BookingStep; drop: number }>({
    step: firstStep,
    drop: 0,
  });
  const [priced, setPriced] = useState<{ body: Body<'POST /bookings'>; quote: Quote }>();
  const [failure, setFailure] = useState<string | null>(null);

  function turn(by: number): void {
    setFailure(null);
    setPlace({ drop, step: BOOKING_STEPS[BOOKING_STEPS.indexOf(step) + by] ?? step });
  }

  async function price(form: BookingForm): Promise<void> {
    const body = await bookingBody(
      form,
      cities?.find(({ id }) => id === form.city_id),
    );
    setPriced({ body, quote: await quoteBooking(body) });
  }

  async function book(body: Body<'POST /bookings'>, wantsAnother: boolean): Promise<void> {
    const wordsFor = (orders: Order[]): object => ({
      smart_count: orders.length,
      numbers: orders.map(({ number }) => number).join(', '),
    });
    const tooLate = (first: Order[]): Error =>
      new Error(translate('orders.create.was_booked', wordsFor(first)));
    const messageArgs = wordsFor(await send(body, tooLate));
    notify('orders.create.done', { type: 'success', messageArgs });
    queryClient.invalidateQueries({ queryKey: ['orders'] });
    if (wantsAnother) onAnother();
    else onClose();
  }

  async function submit(
    values: FieldValues,
    event?: BaseSyntheticEvent,
  ): Promise<Record<string, string> | undefined> {
    const wantsAnother = (event?.nativeEvent as SubmitEvent | undefined)?.submitter?.id === ANOTHER;
    try {
      if (step === 'details') await price(values as BookingForm);
      if (step === 'price' && priced) await book(priced.body, wantsAnother);
      else turn(1);
    } catch (error) {
      const errors = visitErrors(error);
      const [first] = Object.keys(errors);
      setFailure(causeOf(step === 'price' ? 'orders.create.failed' : 'orders.create.price_failed', error));
      if (first) setPlace(placeOfField(first));
      return errors;
    }
  }

  const buttons = (
    <>
      {step !== 'pickup' && <Button onClick={() => turn(-1)}>{translate('ra.action.back')}</Button>}
      {step === 'price' && (
        <Button type="submit" id={ANOTHER} variant="outlined">
          {translate('orders.create.and_another')}
        </Button>
      )}
    </>
  );
  return (
    <WideDialog
      title={translate('orders.create.title')}
      action={step === 'price' ? 'orders.create.action' : 'orders.create.next'}
      {...{ defaultValues, onSubmit: submit, onClose, failure, buttons }}
    >
      <Steps step={step} />
      {step !== 'price' && notice}
      {step === 'pickup' && <PickupStep />}
      {step === 'drop_off' && <DropsStep shown={drop} onShow={(index) => setPlace({ step, drop: index })} />}
      {step === 'details' && <DetailsStep />}
      {step === 'price' && priced && <PriceStep quote={priced.quote} />}
    </WideDialog>
  );
}

/** Whoever has one site to book from is not asked which. */
export function CreateOrderDialog({ onClose }: { onClose: () => void }): ReactNode {
  const sites = useGetList<SiteChoice>('choices/places', { pagination: { page: 1, perPage: 2 } });
  const [booked, setBooked] = useState(0);
  if (sites.isPending) return null;
  const site = sites.data?.length === 1 ? sites.data[0] : undefined;
  return (
    <BookingDialog
      key={booked}
      form={emptyBooking(site)}
      firstStep={site?.company_id ? 'drop_off' : 'pickup'}
      onClose={onClose}
      onAnother={() => setBooked(booked + 1)}
    />
  );
}
