export const megabytes = (bytes: number, language: string): string =>
  (bytes / 2 ** 20).toLocaleString(language, {
    style: 'unit',
    unit: 'megabyte',
    maximumFractionDigits: bytes < 1e7 ? 1 : 0,
  });
