import { disableTypes, imageSize, types } from 'image-size';
import { LOGO_TYPES } from '../../../../domain/firm/network.ts';
import { invalid } from '../refusals/refusal.ts';

/** A small file can unpack into more than a customer's phone can hold. */
const LONGEST_SIDE = 8192;

// SVG can hold scripts, and browsers show few of the rest.
disableTypes(types.filter((type) => !(type in LOGO_TYPES)));

function measure(content: Uint8Array, field: string): ReturnType<typeof imageSize> {
  try {
    return imageSize(content);
  } catch {
    throw invalid({ [field]: 'image' });
  }
}

/** The file's own header decides, whatever its name or the request says. */
export function imageTypeOf(content: Uint8Array, field: string): string {
  const { type = '', width, height } = measure(content, field);
  const contentType = LOGO_TYPES[type];
  if (!contentType || !(width > 0 && height > 0)) throw invalid({ [field]: 'image' });
  if (Math.max(width, height) > LONGEST_SIDE)
    throw invalid({ [field]: ['image_size', { limit: LONGEST_SIDE }] });
  return contentType;
}
