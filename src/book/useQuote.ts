import { useEffect, useState } from 'react';
import type { PublicQuote, PublicTrip } from '../../domain/booking/publicBookings.ts';
import { ask, type Failure } from './ask.ts';

const TYPING_MILLISECONDS = 250;

interface Quoted {
  /** The latest that was given, so that the page does not jump while another is asked for. */
  quote?: PublicQuote;
  failure?: Failure;
  /** Whether `quote` is of this very trip. */
  isCurrent: boolean;
  askAgain: () => void;
}

export function useQuote(id: number, trip: PublicTrip | undefined): Quoted {
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ to?: string; quote?: PublicQuote; failure?: Failure }>({});
  const question = trip && JSON.stringify({ trip, round });

  useEffect(() => {
    if (!question) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const { reply, failure } = await ask('POST /book/{id}/quote', {
        params: { id },
        body: JSON.parse(question),
      });
      if (isWanted) setAnswer(({ quote }) => ({ to: question, quote: reply ?? quote, failure }));
    }, TYPING_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [id, question]);

  const isAnswered = Boolean(question) && answer.to === question;
  return {
    quote: answer.quote,
    failure: isAnswered ? answer.failure : undefined,
    isCurrent: isAnswered && !answer.failure,
    askAgain: () => setRound(round + 1),
  };
}
