import { splitAdvice } from '../../../validate/reporters/advice.js';

// Every name from the user's files reaches the page as a text node.

export const COLORS = {
  error: '#ff7b7b',
  warning: '#ffc247',
  info: '#8fc7ff',
  blocked: '#b9c0d6',
  enter: '#7dff8a',
  exit: '#7fb889',
  trap: '#ff7b7b',
  fall: '#ff7b7b',
  teleport: '#ffe94d',
  arrive: '#5ff2ff',
  reload: '#8fc7ff',
};

export function element<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Sets an element's text, and hides it when there is none. */
export function show(id: string, text = ''): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
  target.hidden = text === '';
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...content: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  created.append(...content);
  return created;
}

export function badge(kind: keyof typeof COLORS, text: string = kind): HTMLElement {
  const label = create('b', text);
  label.style.color = COLORS[kind];
  return label;
}

export function button(text: Node | string, onClick: () => void): HTMLButtonElement {
  const created = create('button', text);
  created.addEventListener('click', onClick);
  return created;
}

export function checkbox(label: string, checked: boolean, onChange: (box: HTMLInputElement) => void): HTMLElement {
  const box = Object.assign(create('input'), { type: 'checkbox', checked });
  box.addEventListener('change', () => onChange(box));
  return create('label', box, ` ${label}`);
}

/** A message, and a button that copies the option or JSON that it advises, if it does. */
export function withAdvice(message: string): { text: (Node | string)[]; copy: HTMLElement[] } {
  const [before, advice, after] = splitAdvice(message);
  if (!advice) return { text: [before], copy: [] };
  const copy = button('Copy', async () => {
    await navigator.clipboard.writeText(advice);
    copy.textContent = 'Copied';
  });
  return { text: [before, create('code', advice), after], copy: [copy] };
}
