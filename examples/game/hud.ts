const SPEECH_MS = 6000;

const element = <Type extends HTMLElement>(id: string): Type => document.getElementById(id) as Type;

export const canvas = document.querySelector('canvas') as HTMLCanvasElement;
export const [rideButton, revealButton, againButton] = ['ride', 'reveal', 'again'].map(element<HTMLButtonElement>);

let silence: number | undefined;

export function say(text: string): void {
  element('speech').textContent = text;
  clearTimeout(silence);
  if (text) silence = window.setTimeout(say, SPEECH_MS, '');
}

export function showStatus(health: number, texts: { score: string; goal: string; verb: string }): void {
  element<HTMLMeterElement>('health').value = health;
  for (const [id, text] of Object.entries(texts)) {
    if (element(id).textContent !== text) element(id).textContent = text;
  }
}

export function showFailure(message: string): void {
  document.body.replaceChildren(Object.assign(document.createElement('p'), { role: 'alert', textContent: message }));
}
