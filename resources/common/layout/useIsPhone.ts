import { useMediaQuery } from '@mui/material';

/** A phone, upright or on its side, so that turning it closes nothing. `src/admin/phone/phone.css` has the same query. */
export const ON_PHONE = '@media (max-width: 699px), (max-height: 499px) and (pointer: coarse)';

export const useIsPhone = (): boolean => useMediaQuery(ON_PHONE, { noSsr: true });
