const SOON_MILLISECONDS = 450;
const NEAR_PIXELS = 40;

/** A step puts the next button, or Undo, where the last one was. So a thumb that bounces must not press twice. */
export function ignoreDoubleTaps(): void {
  let last: { x: number; y: number; at: number } | undefined;
  const isButton = ({ target }: Event): boolean =>
    target instanceof Element && target.closest('button') !== null;

  // A tap's click follows its end, and Safari does not count taps.
  function endTouch(event: TouchEvent): void {
    const { clientX: x = 0, clientY: y = 0 } = event.changedTouches[0] ?? {};
    const isAgain =
      last &&
      event.timeStamp - last.at < SOON_MILLISECONDS &&
      Math.hypot(x - last.x, y - last.y) < NEAR_PIXELS;
    if (isAgain && event.cancelable) event.preventDefault();
    last = isAgain || isButton(event) ? { x, y, at: event.timeStamp } : undefined;
  }
  function click(event: MouseEvent): void {
    if (event.detail < 2 || !isButton(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('touchend', endTouch, { capture: true, passive: false });
  addEventListener('click', click, { capture: true });
}
