/** An option to pass, or JSON to paste with or without its key. */
const ADVICE = /--palette \S+$|(?<= )(?:"[^"]{1,100}": [[{]|\{ ?").*[\]}]/;

/** A message as what comes before the text that it says to copy, that text (perhaps none), and what follows. */
export function splitAdvice(message: string): [before: string, advice: string, after: string] {
  const match = ADVICE.exec(message);
  if (!match) return [message, '', ''];
  return [message.slice(0, match.index), match[0], message.slice(match.index + match[0].length)];
}
