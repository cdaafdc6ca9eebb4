export function wholeNumberFromEnvironment(name: string, fallback: number, least: number): number {
  const text = process.env[name];
  if (!text) return fallback;
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`${name} must be a whole number, at least ${least}.`);
}
