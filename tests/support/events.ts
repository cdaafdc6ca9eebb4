import { onTestFinished } from 'vitest';

/** Gathers a stream's server-sent events until the test ends. */
export async function listenTo(url) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const response = await fetch(url, { signal: stop.signal });
  const heard = { messages: [], hasEnded: false };

  async function read() {
    let rest = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const events = (rest + text).split('\n\n');
      rest = events.pop();
      for (const event of events)
        if (event.startsWith('data: ')) heard.messages.push(JSON.parse(event.slice(6)));
    }
    heard.hasEnded = true;
  }
  read().catch(() => {});
  return heard;
}
