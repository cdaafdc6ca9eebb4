import { type InputArguments, type Operation, type Reply, requestOf } from '../../domain/api/calls.ts';

interface Answer<O extends Operation> {
  /** Missing when the server could not be reached. */
  response?: Response;
  /** Missing unless it said yes. */
  reply?: Reply<O>;
}

/** Never throws: each part of the page has its own words for a failure. */
export async function call<O extends Operation>(
  operation: O,
  ...input: InputArguments<O>
): Promise<Answer<O>> {
  const { url, ...request } = requestOf(operation, ...input);
  const response = await fetch(url, request).catch(() => undefined);
  return { response, reply: response?.ok ? await response.json().catch(() => undefined) : undefined };
}
