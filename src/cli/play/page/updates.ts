import type { Update } from '../update.js';

const POLL_MS = 200;

/** Passes on each save, one at a time, and tells when the server has gone. */
export async function followSaves(receive: (update: Update) => Promise<void>, onStopped: () => void): Promise<never> {
  let tag = '';
  for (;;) {
    let update: Update | undefined;
    try {
      const response = await fetch('/update', { headers: { 'If-None-Match': tag } });
      if (response.ok) [update, tag] = [await response.json(), response.headers.get('ETag') ?? ''];
    } catch {
      tag = '';
      onStopped();
    }
    if (update) await receive(update);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
