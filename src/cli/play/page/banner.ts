import { create, element, withAdvice } from './dom.js';

let shown = '';

element('close-banner').addEventListener('click', () => {
  element('banner').hidden = true;
});

/** Shows the first error above the map. Once closed, it stays so until there is something else to say. */
export function showErrors(errors: readonly string[], lead = ''): void {
  const content = JSON.stringify([errors, lead]);
  if (content === shown) return;
  shown = content;
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  const { text, copy } = withAdvice(errors[0] ?? '');
  element('error').replaceChildren(create('b', errors.length > 0 ? lead : ''), ...text, more);
  element('copy').replaceChildren(...copy);
  element('banner').hidden = errors.length === 0;
}
