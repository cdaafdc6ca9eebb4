const [KILOBYTE, MEGABYTE] = [2 ** 10, 2 ** 20];

export function fileSize(bytes: number, language: string): string {
  const [size, unit] =
    bytes < MEGABYTE ? [Math.ceil(bytes / KILOBYTE), 'kilobyte'] : [bytes / MEGABYTE, 'megabyte'];
  return size.toLocaleString(language, { style: 'unit', unit, maximumFractionDigits: size < 10 ? 1 : 0 });
}
