import { useEffect, useState } from 'react';
import { metresBetween, type Point } from '../../../domain/geo/points.ts';
import { useIsVisible } from '../../ui/useIsVisible.ts';
import { enqueue } from '../state/phone.ts';

const MOVING_MILLISECONDS = 20_000;
const STILL_MILLISECONDS = 60_000;
const STILL_METRES = 25;

let latest: Point | undefined;
let answer: PermissionState | undefined;

/** How the driver last answered the browser's question. Safari itself goes on saying "prompt". */
export const locationAnswer = (): PermissionState | undefined => answer;

function noteAnswer(error?: GeolocationPositionError): void {
  answer = error && error.code === error.PERMISSION_DENIED ? 'denied' : 'granted';
}

export const askForLocation = (): Promise<void> =>
  new Promise<GeolocationPositionError | undefined>((resolve) =>
    navigator.geolocation.getCurrentPosition(() => resolve(undefined), resolve, {
      maximumAge: Infinity,
      timeout: 5000,
    }),
  ).then(noteAnswer);

/** Where the phone is, if it has said so since the app last came to the front. */
export const whereAmI = (): Point | undefined => latest;

function reportPositions(onDenied: (isDenied: boolean) => void): () => void {
  let accuracy = 0;
  let sent: { point: Point; at: number } | undefined;
  function report(): void {
    if (!latest) return;
    const wait =
      sent && metresBetween(sent.point, latest) < STILL_METRES ? STILL_MILLISECONDS : MOVING_MILLISECONDS;
    if (sent && Date.now() - sent.at < wait) return;
    sent = { point: latest, at: Date.now() };
    enqueue([{ type: 'position', position: { ...latest, accuracy, recorded_at: new Date().toISOString() } }]);
  }
  function hear({ coords }: GeolocationPosition): void {
    latest = { lat: coords.latitude, lng: coords.longitude };
    accuracy = coords.accuracy;
    noteAnswer();
    onDenied(false);
    report();
  }
  function lose(error?: GeolocationPositionError): void {
    latest = undefined;
    if (!error) return;
    noteAnswer(error);
    onDenied(answer === 'denied');
  }
  const watch = navigator.geolocation.watchPosition(hear, lose, { enableHighAccuracy: true });
  // A phone that stands still says nothing, and the office must not take that for silence.
  const timer = setInterval(report, MOVING_MILLISECONDS);
  return () => {
    navigator.geolocation.clearWatch(watch);
    clearInterval(timer);
    lose();
  };
}

/** Reports positions while the driver is working. Gives whether location is refused. */
export function useLocation(isWorking: boolean): boolean {
  const isInFront = useIsVisible();
  const [isDenied, setDenied] = useState(false);
  useEffect(() => (isWorking && isInFront ? reportPositions(setDenied) : undefined), [isWorking, isInFront]);
  return isWorking && isDenied;
}
