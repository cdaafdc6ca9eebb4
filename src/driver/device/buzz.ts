/** A scan is felt, as the driver's eyes are on the parcels. */
export const buzz = (isRight: boolean): void => void navigator.vibrate?.(isRight ? 60 : [200, 100, 200]);
